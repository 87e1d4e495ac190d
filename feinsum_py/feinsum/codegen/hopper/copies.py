"""The copy engine moves boxes of 16-bit arrays, and barriers in shared memory say when it is done.

A barrier passes through phases. One ends when all its arrivals have come, and all the bytes that
they announced.
"""

from collections.abc import Callable, Mapping
from functools import partial

from feinsum.codegen.definitions import Definition

MOST_AXES = 5
LONGEST_BOX = 256

SHARED_MEMORY = Definition(
    cuda="#define shared_address(entry) ((unsigned) __cvta_generic_to_shared(entry))\n",
    opencl="""
#define pool_place(entry) ((int) ((__local unsigned char *) (entry) - shared_pool) / 2)
static inline int swizzled(int place, int width) { return place ^ place / 64 % (width / 8) * 8; }
""",
)
"""Places count 16-bit entries. In lines of `width`, every 64 entries permute the runs of 8 anew."""

_BARRIERS = Definition(
    cuda="""
inline __device__ void begin_barrier(void *barrier, int arrivals)
{
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(arrivals) : "memory");
}
inline __device__ void announce_bytes(void *barrier, int bytes)
{
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
    :: "r"(shared_address(barrier)), "r"(bytes) : "memory");
}
inline __device__ void announce_loads(void *barrier)
{
  asm volatile("cp.async.mbarrier.arrive.shared::cta.b64 [%0];"
    :: "r"(shared_address(barrier)) : "memory");
}
inline __device__ void warp_arrives(void *barrier)
{
  __syncwarp();
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }"
    :: "r"(shared_address(barrier)), "r"(threadIdx.x % 32) : "memory");
}
inline __device__ void wait_for_phase(void *barrier, int parity)
{
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; "
    "@!p bra.uni again; }" :: "r"(shared_address(barrier)), "r"(parity) : "memory");
}
""",
    # No thread runs ahead here, so a phase that has not ended would hang a GPU: tiles turn to NaN.
    opencl="""
typedef struct { int bytes; unsigned char arrivals, awaited, parity; } phases;
static inline void count_towards_phase(__local void *barrier, int arrivals, int bytes)
{
  __local phases *state = barrier;
  state->awaited -= arrivals;
  state->bytes += bytes;
  if (!state->awaited && !state->bytes) { state->awaited = state->arrivals; state->parity ^= 1; }
}
#define begin_barrier(at, count) (*(__local phases *) (at) = (phases) {0, count, count, 0})
#define announce_bytes(at, bytes) count_towards_phase(at, 1, bytes)
#define announce_loads(at)
#define warp_arrives(at) count_towards_phase(at, get_local_id(0) % 32 == 0, 0)
#define wait_for_phase(at, ended) if (((__local phases *) (at))->parity != !(ended)) \\
  for (int n = 0; n < 2 * pool_place(at); ++n) shared_pool[n] = 255
""",
)

_WARPS = Definition(
    cuda="""
#define warp_number() __shfl_sync(0xffffffff, threadIdx.x / 32, 0)
inline __device__ int is_elected()
{
  int is;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(is));
  return is;
}
#define team_barrier(number, threads) \\
  asm volatile("bar.sync %0, %1;" :: "r"((number) + 1), "n"(threads) : "memory")
#define keep_in_step()
#define fence_threads() asm volatile("fence.proxy.async.shared::cta;" ::: "memory")
#define give_up_registers(left) asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" :: "n"(left))
#define take_registers(all) asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" :: "n"(all))
#define retire() return
""",
    opencl="""
#define warp_number() ((int) get_local_id(0) / 32)
#define is_elected() (get_local_id(0) % 32 == 0)
#define team_barrier(number, threads) barrier(CLK_LOCAL_MEM_FENCE)
#define keep_in_step() barrier(CLK_LOCAL_MEM_FENCE)
#define fence_threads()
#define give_up_registers(left)
#define take_registers(all)
#define retire() return
""",
)
"""`fence_threads` orders a thread's use of shared memory with the engine and the tensor cores."""

_BOXES = Definition(
    cuda="""
struct __align__(64) tensor_map { unsigned long long words[16]; };
#define commit_stores() asm volatile("cp.async.bulk.commit_group;" ::: "memory")
#define wait_for_stores(pending) \\
  asm volatile("cp.async.bulk.wait_group.read %0;" :: "n"(pending) : "memory")
""",
    opencl="""
#define commit_stores()
#define wait_for_stores(pending)
typedef struct { long corner, extent, stride, length; } box_axis;
static inline int move_box(__local void *pool, int place, __global void *array,
  const box_axis *axes, int rank, bool is_store)
{
  int entries = 1;
  for (int axis = 0; axis < rank; ++axis) entries *= axes[axis].length;
  for (int n = 0; n < entries; ++n)
  {
    __local ushort *near = (__local ushort *) pool + swizzled(place + n, axes[0].length);
    __global ushort *far = array;
    bool inside = true;
    for (int axis = 0, rest = n; axis < rank; rest /= axes[axis++].length)
    {
      long at = axes[axis].corner + rest % axes[axis].length;
      inside &= at < axes[axis].extent;
      far += at * axes[axis].stride;
    }
    if (!is_store) *near = inside ? *far : 0;
    else if (inside) *far = *near;
  }
  return 2 * entries;
}
""",
)


def _box_copies(rank: int) -> Definition:
    """Define `load_box(to, barrier, corner, array)` and `store_box(from, corner, array)`.

    In CUDA the array is a tensor map. In OpenCL it is an address, with each axis's extent, stride
    and length in the box. A load gives zeros past the array's ends, and a store leaves them out.
    Results leave the cache first, since operands are often read again.
    """
    axes = range(rank)
    corner = ", ".join(f"c{n}" for n in axes)
    values = ", ".join(f'"r"((int) (c{n}))' for n in axes)
    load_at, store_at = (", ".join(f"%{first + n}" for n in axes) for first in (3, 2))
    cuda = f"""
#define load_box{rank}(to, barrier, {corner}, map) asm volatile( \\
  "cp.async.bulk.tensor.{rank}d.shared::cluster.global.mbarrier::complete_tx::bytes " \\
  "[%0], [%1, {{{load_at}}}], [%2];" \\
  :: "r"(shared_address(to)), "l"(&map), "r"(shared_address(barrier)), {values} : "memory")
#define store_box{rank}(from, {corner}, map) asm volatile( \\
  "{{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " \\
  "cp.async.bulk.tensor.{rank}d.global.shared::cta.bulk_group.L2::cache_hint " \\
  "[%1, {{{store_at}}}], [%0], policy; }}" \\
  :: "r"(shared_address(from)), "l"(&map), {values} : "memory")
"""
    array = ", ".join(["array", *(f"e{n}, s{n}, l{n}" for n in axes)])
    box = ", ".join(f"{{c{n}, e{n}, s{n}, l{n}}}" for n in axes)
    move = f"(__global void *) (array), axes, {rank}"
    opencl = f"""
#define load_box{rank}(to, barrier, {corner}, {array}) do {{ \\
  box_axis axes[] = {{{box}}}; \\
  count_towards_phase(barrier, 0, -move_box(shared_pool, pool_place(to), {move}, false)); \\
  }} while (0)
#define store_box{rank}(from, {corner}, {array}) do {{ \\
  box_axis axes[] = {{{box}}}; \\
  move_box(shared_pool, pool_place(from), {move}, true); }} while (0)
"""
    return Definition(cuda, opencl)


def _with_boxes(rank: int) -> list[Definition]:
    return [SHARED_MEMORY, _BARRIERS, _BOXES, _box_copies(rank)]


DEFINITIONS: Mapping[str, Callable[[], list[Definition]]] = {
    **dict.fromkeys(
        ("begin_barrier", "announce_bytes", "announce_loads", "warp_arrives", "wait_for_phase"),
        lambda: [SHARED_MEMORY, _BARRIERS],
    ),
    **dict.fromkeys(
        ("warp_number", "is_elected", "team_barrier", "keep_in_step", "fence_threads", "retire"),
        lambda: [_WARPS],
    ),
    **dict.fromkeys(("give_up_registers", "take_registers"), lambda: [_WARPS]),
    **dict.fromkeys(
        ("commit_stores", "wait_for_stores"), lambda: [SHARED_MEMORY, _BARRIERS, _BOXES]
    ),
    **{
        f"{way}_box{rank}": partial(_with_boxes, rank)
        for way in ("load", "store")
        for rank in range(1, MOST_AXES + 1)
    },
}
