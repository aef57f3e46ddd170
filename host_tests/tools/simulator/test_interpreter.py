"""Bitmaps, files, `struct` and `json` treat bytes as they do on the chip."""

import pytest

RED = (255, 0, 0)


@pytest.mark.parametrize(
    ("values", "stored"),
    [
        (2, "80000000 20000000"),
        (4, "40000000 0c000000"),
        (16, "10000000 00f00000"),
        (256, "01000000 0000ff00"),
    ],
)
def test_a_bitmaps_rows_are_whole_words_with_the_first_pixel_highest(printed, values, stored):
    code = f"""
        bitmap = displayio.Bitmap(3, 2, {values})
        bitmap[0], bitmap[2, 1] = 1, {values - 1}
        view = memoryview(bitmap)
        print(bytes(view).hex(" ", 4), len(view), isinstance(view, memoryview), bitmap[5])
    """
    assert printed(code) == f"{stored} 8 True {values - 1}"


@pytest.mark.parametrize(("values", "byte"), [(2, 0x40), (4, 0x10), (16, 0x01), (256, 0)])
def test_what_is_read_into_a_bitmap_shows_once_it_is_marked_dirty(program, values, byte):
    code = f"""
        display = board.DISPLAY
        display.auto_refresh = False
        bitmap, palette = displayio.Bitmap(4, 4, {values}), displayio.Palette(2)
        palette[1] = 0xFF0000
        display.root_group = displayio.Group()
        display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
        with open("/row.bin", "rb") as file:
            for into in (bytearray(0), memoryview(bitmap)[8:12], bitmap):
                file.seek(0)
                file.readinto(into)
                if into is bitmap:
                    bitmap.dirty()
                display.refresh()
                time.sleep(1)
    """
    machine, seen = program(code, files={"row.bin": bytes([byte, values == 256, 0, 0])}), []
    for _ in range(3):
        machine.run(1000)
        screen = machine.screen()
        seen.append([(x, y) for y in range(4) for x in range(4) if screen.getpixel((x, y)) == RED])
    assert seen == [[], [], [(1, 0), (1, 2)]], machine.serial


def test_files_and_folders(printed):
    code = """
        with open("art/b.bin", "rb") as file:
            buffer = bytearray(4)
            print(file.seek(99), file.seek(-3, 2), file.readinto(buffer, 2), file.tell(), buffer)
        print(sorted(os.listdir("/art")), os.stat("art")[0], os.stat("/art/b.bin")[:7:6])
    """
    assert printed(code, "picosystem", {"art/b.bin": b"hello", "art/maps/a.bin": b""}) == (
        "5 2 2 4 bytearray(b'll\\x00\\x00')\n['b.bin', 'maps'] 16384 (32768, 5)"
    )


def test_a_long_has_four_bytes(printed):
    code = """
        print(struct.calcsize("L"), list(struct.pack("L", 0x04030201)))
    """
    assert printed(code) == "4 [1, 2, 3, 4]"


def test_json_is_read_from_any_buffer(printed):
    code = """
        import json
        with open("a.json", "rb") as file:
            print(json.loads(file.read()), json.loads(memoryview(b"[1]")), json.loads("null"))
    """
    files = {"a.json": '{"é": true}'.encode()}
    assert printed(code, "picosystem", files) == "{'é': True} [1] None"
