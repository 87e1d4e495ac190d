"""Handing the requests of any number of searches to the workers that they share."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from typing import Any, Protocol

from feinsum.store import Outcome
from feinsum.tuning.workers.child import Failure, Job

_MOST_LOSSES = 3
"""A request that was on this many lost workers is taken for the cause."""
_STOP_SECONDS = 5.0


class WorkerLostError(Exception):
    """A worker has left the cluster. That says nothing about the request that it had."""


class Worker(Protocol):
    """A `Child`, here or on another machine. Only `kill` may be called during `perform`."""

    def start(self) -> None: ...
    def perform(self, job: Job) -> Any: ...
    def kill(self) -> None: ...
    def stop(self) -> None: ...


@dataclass(eq=False)
class Post:
    """A worker's place. Posts of one pool can stand in for each other."""

    worker: Worker
    host: str = ""
    request: "Request | None" = None


@dataclass(eq=False)
class Request:
    pool: list[Post]
    job: Job
    owner: object = None
    is_urgent: bool = False
    needs_host: bool = False
    """Nothing else may run on the host meanwhile."""
    only: Post | None = None
    """The one post that can serve it."""
    reply: Future[Any] = field(default_factory=Future)
    losses: int = 0
    is_aborted: bool = False

    def idle_posts(self) -> list[Post]:
        return [post for post in ([self.only] if self.only else self.pool) if not post.request]


class Dispatcher:
    """Serves urgent requests first, and otherwise in order. Any thread may call it."""

    def __init__(self) -> None:
        self.halted = threading.Event()
        self._changed = threading.Condition()
        self._posts: dict[Post, list[Post]] = {}
        self._queue: list[Request] = []
        self._halted_by: BaseException | None = None

    def enlist(self, pool: list[Post], post: Post) -> None:
        with self._changed:
            pool.append(post)
            self._posts[post] = pool
            self._assign()

    def dismiss(self, post: Post) -> None:
        with self._changed:
            if post in self._posts:
                self._posts.pop(post).remove(post)
                self._withdraw(lambda request: request.only is post)
                self._assign()

    def warm_up(self, pool: list[Post]) -> None:
        with self._changed:
            for post in pool:
                if not post.request:
                    post.worker.start()

    def submit(self, request: Request) -> Request:
        with self._changed:
            if self._halted_by:
                raise self._halted_by
            self._queue.append(request)
            self._assign()
        return request

    def withdraw(self, request: Request) -> bool:
        """Take back a request unless it has started. Returns whether it was in time."""
        with self._changed:
            return self._withdraw(lambda queued: queued is request)

    def abandon(self, pool: list[Post], owner: object, *, kill: bool) -> None:
        """Take back an owner's requests. Those that have started run on, unless `kill`."""

        def is_meant(request: Request) -> bool:
            return request.pool is pool and request.owner == owner

        with self._changed:
            self._withdraw(is_meant)
            if kill:
                self._abort(is_meant)
            self._assign()

    def halt(self, error: BaseException) -> None:
        """End all work. Whoever waits for a reply or asks for more gets `error`, until `stop`."""
        with self._changed:
            self._halted_by = self._halted_by or error
            self.halted.set()
            self._withdraw(lambda request: True)
            self._abort(lambda request: True)

    def stop(self) -> None:
        """End all work and every process. They start again if there is another request."""
        deadline = time.monotonic() + _STOP_SECONDS
        with self._changed:
            self.halt(CancelledError())
            while True:  # a request may start its process just after we have looked
                for post in self._posts:
                    post.worker.kill()  # all at once, as a large process takes a while to go
                if not any(post.request for post in self._posts) or time.monotonic() > deadline:
                    break
                self._changed.wait(0.05)
            for post in self._posts:
                post.worker.stop()
                post.request = None
            self._halted_by = None
            self.halted.clear()

    def _withdraw(self, is_meant: Callable[[Request], bool]) -> bool:
        meant = list(filter(is_meant, self._queue))
        for request in meant:
            self._queue.remove(request)
            request.reply.set_exception(self._halted_by or CancelledError())
        return bool(meant)

    def _abort(self, is_meant: Callable[[Request], bool]) -> None:
        for post in self._posts:
            request = post.request
            if request and is_meant(request) and not request.reply.done():
                request.is_aborted = True
                request.reply.set_exception(self._halted_by or CancelledError())
                post.worker.kill()

    def _assign(self) -> None:
        running = [(post.host, post.request) for post in self._posts if post.request]
        in_use = {host for host, _ in running}
        reserved = {host for host, request in running if request.needs_host}
        for request in sorted(self._queue, key=lambda one: not (one.is_urgent or one.needs_host)):
            idle = request.idle_posts()
            barred = reserved | in_use if request.needs_host else reserved
            post = next((post for post in idle if post.host not in barred), None)
            if request.needs_host:  # a host that it waits for takes nothing new, and so drains
                reserved.update(each.host for each in ([post] if post else idle))
            if post:
                self._queue.remove(request)
                in_use.add(post.host)
                post.request = request
                threading.Thread(target=self._serve, args=(post, request), daemon=True).start()

    def _serve(self, post: Post, request: Request) -> None:
        try:
            reply = post.worker.perform(request.job)
        except Exception as error:  # it is raised in the search that asked
            reply = error
        with self._changed:
            if request.is_aborted:
                post.worker.stop()  # it may have replied just before it was killed
            post.request = None
            if isinstance(reply, WorkerLostError):
                self.dismiss(post)
            if not request.is_aborted:
                self._conclude(request, reply)
            self._assign()
            self._changed.notify_all()

    def _conclude(self, request: Request, reply: object) -> None:
        if self._halted_by:
            reply = self._halted_by
        elif isinstance(reply, WorkerLostError):
            request.losses += 1
            if request.losses < _MOST_LOSSES and not request.only:
                self._queue.insert(0, request)
                return
            reply = Failure(Outcome.CRASHED, f"{request.losses} workers were lost over it")
        if isinstance(reply, BaseException):
            request.reply.set_exception(reply)
        else:
            request.reply.set_result(reply)
