"""Keeping pictures, and making the slow ones between frames.

A race has its pictures ready before it shows. The editor zooms freely, and there a sharp picture
takes longer than a frame. So it draws in a hurry: a stretched picture stands in, and a thread makes
the sharp one once two frames in a row have asked for it.
"""

import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import ClassVar, TypeVar

import pygame

_AT_ONCE = 4
"""Pictures under way. Each may be of several megabytes."""
_SWITCH_INTERVAL = 0.0003
"""s for which the thread may keep the frame waiting. Python's own is 5 ms."""
_USUAL_PIXELS = 1920 * 1080
"""Of the largest picture for which each cache's own size is enough."""

Make = Callable[[], pygame.Surface]
T = TypeVar("T")


class PictureCache:
    """The pictures that were used last, up to so many megabytes; more for a larger picture."""

    enlargement: ClassVar[float] = 1.0
    """By how much the area of the largest window or film so far exceeds the usual."""

    @classmethod
    def make_room_for(cls, size: tuple[int, int]) -> None:
        cls.enlargement = max(cls.enlargement, size[0] * size[1] / _USUAL_PIXELS)

    def __init__(self, megabytes: float) -> None:
        self._usual_room = megabytes * 1e6 / 4
        self._used = 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    @property
    def room(self) -> float:
        """In pixels."""
        return self._usual_room * self.enlargement

    def get(self, key: Hashable) -> pygame.Surface | None:
        if (picture := self._pictures.get(key)) is not None:
            self._pictures.move_to_end(key)
        return picture

    def put(self, key: Hashable, picture: pygame.Surface) -> pygame.Surface:
        if key not in self._pictures:
            self._pictures[key] = picture
            self._used += _pixels(picture)
            while self._used > self.room and len(self._pictures) > 1:
                self._used -= _pixels(self._pictures.popitem(last=False)[1])
        return picture

    def fetch(self, key: Hashable, make: Make) -> pygame.Surface:
        return self.get(key) or self.put(key, make())


def _pixels(picture: pygame.Surface) -> int:
    """With some for what any surface takes."""
    return picture.width * picture.height + 200


class PictureThread:
    def __init__(self) -> None:
        self._thread: ThreadPoolExecutor | None = None
        self.hurried = False
        self._wanted: dict[Hashable, tuple[PictureCache, Make]] = {}
        self._wanted_before: set[Hashable] = set()
        self._on_show: dict[Hashable, pygame.Surface] = {}
        self._shown_before: dict[Hashable, pygame.Surface] = {}
        """In the last hurried frame. A cache too small for one frame would never have them all."""
        self._under_way: dict[Hashable, tuple[PictureCache, Future[pygame.Surface]]] = {}

    @contextmanager
    def open(self) -> Iterator[None]:
        """Outside this, every picture is made when it is asked for."""
        sys.setswitchinterval(_SWITCH_INTERVAL)
        with ThreadPoolExecutor(1) as self._thread:
            try:
                yield
            finally:
                self._thread, self._wanted, self._under_way = None, {}, {}
                self._on_show, self._shown_before = {}, {}

    @property
    def is_open(self) -> bool:
        return self._thread is not None

    def start(self, make: Callable[[], T]) -> Future[T]:
        """For a picture that is known to be wanted, and that no cache keeps."""
        if self._thread:
            return self._thread.submit(make)
        made: Future[T] = Future()
        made.set_result(make())
        return made

    @contextmanager
    def hurry(self) -> Iterator[None]:
        before, self.hurried = self.hurried, self.is_open
        try:
            yield
        finally:
            self.hurried = before

    def fetch(self, cache: PictureCache, key: Hashable, make: Make) -> pygame.Surface:
        """Now, since nothing could stand in for it."""
        picture = cache.get(key) or self._shown_before.get(key) or cache.put(key, make())
        if self.hurried:
            self._on_show[key] = picture
        return picture

    def order(self, cache: PictureCache, key: Hashable, make: Make) -> pygame.Surface | None:
        """None if a stand-in must do for now."""
        if self.hurried and not (cache.get(key) or key in self._shown_before):
            self._wanted[key] = cache, make
            return None
        return self.fetch(cache, key, make)

    def next_frame(self) -> bool:
        """True while the last frame had stand-ins."""
        if self._on_show:
            self._shown_before, self._on_show = self._on_show, {}
        for key, (cache, job) in list(self._under_way.items()):
            if job.done():
                del self._under_way[key]
                self._shown_before[key] = cache.put(key, job.result())
        for key, (cache, make) in self._wanted.items():
            is_new = key not in self._under_way and key not in self._shown_before
            has_room = len(self._under_way) < _AT_ONCE
            if self._thread and key in self._wanted_before and is_new and has_room:
                self._under_way[key] = cache, self._thread.submit(make)
        self._wanted_before, self._wanted = set(self._wanted), {}
        return bool(self._wanted_before)


PICTURE_THREAD = PictureThread()
