"""What only the web page has: challenges, tonight's game, and results to share.

The rest calls this package under `if WEB`. The built-in module `browser` is
`fuss_tools.web.chip.browser.Browser`.
"""
