description: Uses in_python.
tools: [in_python]
