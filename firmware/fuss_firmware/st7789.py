"""How to start an ST7789 panel, in the form that `busdisplay` takes."""

# Each command is followed by 0x80 plus its argument count, its arguments, and a wait in ms.
# The data sheet asks for 120 ms between a reset and Sleep Out, and 5 ms after Sleep Out.
START = (
    b"\x01\x80\x7d"  # software reset
    b"\x11\x80\x06"  # sleep out
    b"\x3a\x81\x55\x00"  # 16 bits a pixel
    b"\x36\x81\xc0\x00"  # mirror both axes, which is what rowstart=80 assumes
    b"\x21\x80\x00"  # these panels show true colours when inverted
    b"\x13\x80\x00"  # normal mode
    b"\x29\x80\x00"  # display on
)
