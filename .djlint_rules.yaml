- rule:
    name: L001
    message: The line is over 120 characters.
    python_module: scripts.template_line_length
