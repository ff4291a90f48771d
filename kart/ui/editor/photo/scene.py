"""From a photo of a table to a race on it, in two steps."""

import pygame
from PIL import Image

from kart.editor.document import own_tracks
from kart.editor.document.document import Document
from kart.editor.edits.edits import telling_why_not
from kart.editor.photos.straightening import FlatTable
from kart.track.model.track import Track
from kart.ui.app import Scene
from kart.ui.editor.photo.checking import CheckingStep
from kart.ui.editor.photo.jobs import PhotoJobs
from kart.ui.editor.photo.marking import MarkingStep
from kart.ui.navigator import Navigator
from kart.ui.widgets.screen import Screen


class PhotoScene(Scene):
    def __init__(self, navigator: Navigator, photo: Image.Image, note: str = "") -> None:
        self._navigator, self.jobs = navigator, PhotoJobs(navigator.tell)
        self._marking = MarkingStep(photo, note, navigator.tell, navigator.editor, self._check)
        self.step: MarkingStep | CheckingStep = self._marking

    def handle(self, event: pygame.Event) -> bool:
        return self.step.handle(event)

    def update(self, seconds: float) -> bool:
        return self.jobs.update(seconds) | self.step.update(seconds)

    def draw(self, screen: Screen) -> None:
        self.step.draw(screen)

    def close(self) -> None:
        self.jobs.close()

    def _check(self, table: FlatTable) -> None:
        self.step = CheckingStep(table, self.jobs, self._navigator.tell, self._mark, self._finish)

    def _mark(self) -> None:
        self.jobs.cancel()
        self.step = self._marking

    def _finish(self, to_race: bool, track: Track) -> None:
        """A track that is raced is saved first. If it can't be, the editor holds it."""
        if to_race:
            with telling_why_not(self._navigator.tell):
                self._navigator.open_file(own_tracks.keep(track))
                return
        document = Document.new(track)
        document.mark_unsaved()
        self._navigator.editor(document)
