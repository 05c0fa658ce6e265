"""Every example scene still looks like its thumbnail."""
from __future__ import annotations

import os
import unittest
from functools import partialmethod

import thumbnail
from thumbnail import Difference, Subject

# Mesa 22 and Mesa 26 differ by up to 0.25 levels RMS, and by 3 in the worst block.
LIMIT = Difference(rms=0.6, worst=5.0)

HOW_TO_RENEW = "If that is intended, run: meson compile -C build thumbnails"


def subject_of(name: str) -> Subject:
    runs_all = os.environ.get("CUMULUS_TEST_ALL") == "1"
    return thumbnail.as_shipped(name) if runs_all else thumbnail.coarse(name)


def is_within_limit(found: Difference) -> bool:
    return found.rms <= LIMIT.rms and found.worst <= LIMIT.worst


class Gallery(unittest.TestCase):
    def measure(self, label: str, subject: Subject) -> Difference:
        self.assertTrue(subject.path.exists(), f"{subject.path} is missing. {HOW_TO_RENEW}")
        found = thumbnail.difference(thumbnail.render(subject.text), thumbnail.load(subject.path))
        print(f"{label:46} {found.rms:5.2f} levels RMS, {found.worst:4.1f} at worst", flush=True)
        return found

    def assert_unchanged(self, name: str) -> None:
        found = self.measure(name, subject_of(name))
        self.assertTrue(is_within_limit(found),
                        f"{name}.ini has changed by {found}, more than {LIMIT}. {HOW_TO_RENEW}")

    def assert_noticed(self, name: str, line: str, changed_line: str) -> None:
        text, path = subject_of(name)
        self.assertEqual(text.count(line), 1)
        found = self.measure(f"{name} with {changed_line}",
                             Subject(text.replace(line, changed_line), path))
        self.assertFalse(is_within_limit(found))

    def test_a_sun_that_is_two_degrees_higher_is_noticed(self) -> None:
        self.assert_noticed("billboards_marched", "elevation = 38", "elevation = 40")

    def test_a_little_more_cloud_is_noticed(self) -> None:
        self.assert_noticed("billboards_marched", "coverage = 0.17", "coverage = 0.175")

    def test_every_thumbnail_has_a_scene_and_every_scene_its_thumbnails(self) -> None:
        wanted = {subject.path for subject in thumbnail.all_subjects(thumbnail.scene_names())}
        self.assertTrue(wanted)
        self.assertEqual(set(thumbnail.THUMBNAILS.rglob("*.png")), wanted, HOW_TO_RENEW)


for scene in thumbnail.scene_names():
    setattr(Gallery, f"test_{scene}", partialmethod(Gallery.assert_unchanged, scene))

if __name__ == "__main__":
    unittest.main()
