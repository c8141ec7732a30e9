"""Small card lists of our own invention, written as LackeyCCG plugins."""

import io
import zipfile

from PIL import Image

COLUMNS = (
    "Name Set ImageFile Rarity Type Attack Defense Movement Charm Energy "
    "Skills Requirements Uses Categories Instructions"
)


def row(card_id, name, kind="Item", **cells):
    given = {
        "name": name,
        "set": "Set_Zero",
        "imagefile": f"{card_id},purple",
        "rarity": "Common",
        "type": kind,
    } | cells
    return "\t".join(given.get(column, "") for column in COLUMNS.lower().split())


def character(card_id, name, stats, **cells):
    printed = dict(zip(("attack", "defense", "movement", "charm", "energy"), stats.split(), strict=True))
    return row(card_id, name, "Character", **printed, **cells)


ROWS = [
    character("mika", "Mika Sōma", "4 4 3 3 0", skills="Police, Ki x2", rarity="Rare"),
    character("rin", "Rin-chan", "1/5 3/2 2 4 1", skills="Cooking -1, Streewise", categories="Robot"),
    character("pochi", 'Agent "Pochi"', "2 2 4 1 *", skills="Driving", set="Set_One", rarity="Ultra Rare"),
    row("plum", "Paper Plum", rarity="Uncommon", instructions="Worth a second look."),
    row("plums", "2 Paper Plums", set="Set_One"),
    row("trick", "Trick or Treat: Encore (Live)", "Flash Effect", attack="x2", instructions="Doubles Attack."),
    row("mallet", "Foam Mallet", "Equipment", attack="+2", instructions="Adds +2 to Attack, and -1 to dignity."),
    row("moped", "Sky Moped", "Equipment", movement="5", categories="Flying Vehicle"),
    row("jab", "Quick Jab / Shy Wave", "Combat", attack="+1"),
    row("station", "Harbour Station", "Location", requirements="Police or Driving & Cooking"),
    row("garage", "Night Garage", "Location", requirements="Police & Driving"),
    row("meadow", "Open Meadow", "Location"),
    row("teahouse", "Teahouse", "Haven"),
    row("storm", "Paper Storm", "Major Disaster", attack="6*", defense="5(+1*)", movement="1"),
]


def list_text(rows=ROWS):
    return "\n".join([COLUMNS.replace(" ", "\t"), *rows]) + "\n"


def picture(colour="teal", size=(326, 470), kind="JPEG", **options):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, kind, **options)
    return buffer.getvalue()


def plugin_files(rows=ROWS):
    files = {"sets/carddata.txt": list_text(rows).encode(), "sets/setimages/general/green.jpg": picture("green")}
    for number, line in enumerate(rows):
        _, set_, image_file, *_ = line.split("\t")
        files[f"sets/setimages/{set_}/{image_file.split(',')[0]}.jpg"] = picture((number * 15, 90, 160), (66, 94))
    return files


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zipped(files, top="Plugin-main/", method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(top + name, content)
    return buffer.getvalue()
