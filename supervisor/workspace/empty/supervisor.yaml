format: 1
name: Support
languages: [en]
