"""Taps, clicks and typing, for the web page and the simulator's window.

A tap stands for presses of the buttons, so it meets the same guards. Screens call this package
under `if TOUCH`, and a handheld's usual build has neither it nor those calls.
"""
