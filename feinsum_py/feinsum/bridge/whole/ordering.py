"""Sharing tasks out among few launches, which global barriers separate."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from pymbolic import primitives as p

from feinsum.bridge.expressions import VariableAccess, with_values
from feinsum.bridge.whole.einsums import EinsumRow
from feinsum.bridge.whole.tasks import BoxStatement, KernelTask, Nest
from feinsum.bridge.whole.variables import Variables

_PLAIN, _SERIAL = "plain", "serial"


def _kind(task: KernelTask) -> Hashable:
    """Tasks of one kind can share a launch."""
    if isinstance(task, EinsumRow):
        return task.kind
    if isinstance(task, Nest):
        return task if task.is_parallel or task.independent else _SERIAL
    return _PLAIN


def order_stages(
    tasks: Sequence[KernelTask], variables: Variables, most_arrays: int
) -> Iterator[list[KernelTask]]:
    """Give the tasks of each stage, in order. An einsum takes its epilogue with it."""
    return _Ordering(tasks, variables, most_arrays).stages()


class _Ordering:
    def __init__(self, tasks: Sequence[KernelTask], variables: Variables, most_arrays: int) -> None:
        self._variables = variables
        self._most_arrays = most_arrays
        self._waits = {
            task: {other for other in tasks[:position] if other.conflicts(task)}
            for position, task in enumerate(tasks)
        }
        """Each task that has no stage yet waits for these, which have none either."""
        self._ancestors: dict[KernelTask, set[KernelTask]] = {}
        for task, earlier in self._waits.items():
            self._ancestors[task] = earlier.union(*map(self._ancestors.__getitem__, earlier))
        self._only_readers = {
            tasks[writer]: tasks[readers[0]]
            for writer, *readers in variables.definitions(tasks).values()
            if len(readers) == 1
        }

    def stages(self) -> Iterator[list[KernelTask]]:
        while self._waits:
            kinds = defaultdict(list)
            for task in self._waits:
                kinds[_kind(task)].append(task)
            options = [(self._ready(waiting), waiting) for waiting in kinds.values()]
            ready, _ = max((one for one in options if one[0]), key=lambda one: self._urgency(*one))
            fused = {task: whole for task in ready if (whole := self._with_epilogue(task))}
            yield [fused.get(task, task) for task in ready]
            done = {*ready, *map(self._only_readers.__getitem__, fused)}
            self._waits = {one: its - done for one, its in self._waits.items() if one not in done}

    def _urgency(
        self, ready: Sequence[KernelTask], waiting: Sequence[KernelTask]
    ) -> tuple[bool, bool, float]:
        """First goes a stage that cannot grow by waiting, then one that may let a batch grow."""
        left = (task for task in waiting if task not in ready)
        is_complete = all(not self._ancestors[task].isdisjoint(ready) for task in left)
        is_plain = _kind(ready[0]) == _PLAIN
        return is_complete and not is_plain, is_plain, len(ready) / len(waiting)

    def _ready(self, waiting: Sequence[KernelTask]) -> list[KernelTask]:
        """Return those of some tasks of one kind that can be the next stage."""
        ready: list[KernelTask] = []
        arrays: set[str] = set()
        for task in waiting:
            if all(other in ready and _can_follow(other, task) for other in self._waits[task]):
                more = arrays | task.written_names | {one.name for one in task.reads if one.at}
                if len(more) <= self._most_arrays or not ready:
                    ready.append(task)
                    arrays = more
        return ready

    def _with_epilogue(self, task: KernelTask) -> EinsumRow | None:
        reader = self._only_readers.get(task)
        if (
            isinstance(task, EinsumRow)
            and type(reader) is BoxStatement
            and self._waits[reader] == {task}
        ):
            return task.with_epilogue(reader, self._variables)
        return None


def _can_follow(earlier: KernelTask, later: KernelTask) -> bool:
    """Tell whether a task needs no barrier after one of its kind on which it depends."""
    if isinstance(earlier, EinsumRow):
        return False
    if not (isinstance(earlier, BoxStatement) and isinstance(later, BoxStatement)):
        return True  # one thread runs both
    return list(earlier.loops.values()) == list(later.loops.values()) and all(
        _by_position(a, earlier) == _by_position(b, later) for a, b in earlier.conflicts(later)
    )


def _by_position(access: VariableAccess, statement: BoxStatement) -> object:
    """Return the subscripts in terms of the loops' positions, as they are once loops are fused."""
    positions = (p.Variable(f"#{k}") for k in range(len(statement.loops)))
    return with_values(access.at, statement.loops, positions)
