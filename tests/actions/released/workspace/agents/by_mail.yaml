description: Uses by_mail.
tools: [by_mail]
