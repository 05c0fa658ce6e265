"""Renders the thumbnails again, with the program that CUMULUS_SHOT names."""
from __future__ import annotations

import argparse

import thumbnail


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help="names such as 'sunset' (default: all)")
    every_name = thumbnail.scene_names()
    names = parser.parse_args().scenes or every_name
    if unknown := [name for name in names if name not in every_name]:
        parser.error(f"{thumbnail.SCENES} has no {unknown[0]}.ini")

    for text, path in sorted(thumbnail.all_subjects(names), key=lambda subject: subject.path):
        image = thumbnail.render(text)
        report = "new"
        if path.exists() and (old := thumbnail.load(path)).size == image.size:
            report = "moved by {:.2f} levels RMS, {:.1f} at worst".format(
                *thumbnail.difference(image, old))
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, optimize=True)
        print(f"{path.relative_to(thumbnail.THUMBNAILS)}: {report}", flush=True)

    in_use = {subject.path for subject in thumbnail.all_subjects(every_name)}
    for path in set(thumbnail.THUMBNAILS.rglob("*.png")) - in_use:
        path.unlink()
        print(f"{path.relative_to(thumbnail.THUMBNAILS)}: removed")


if __name__ == "__main__":
    main()
