"""Writes stacks in each format that holds them, from the formats' own descriptions.

A stack is ((name, line), ...) from the outermost frame, and `stacks` lists (stack, cost).
"""

import functools
import json
import marshal

FILE = "app.c"


class Numbers(dict):
    """Numbers its keys in the order in which they are first asked for."""

    def __missing__(self, key):
        self[key] = len(self)
        return self[key]


@functools.cache
def varint(n):
    n %= 1 << 64
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = b"".join(map(varint, value)) if isinstance(value, list) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def pprof_sample(places, stack, cost):
    values = cost if isinstance(cost, list) else [cost]
    return field(2, field(1, [places[frame] for frame in reversed(stack)]) + field(2, values))


def pprof(stacks, types=(("cpu", "nanoseconds"),), period=None):
    """A cost may be a list, with a value for each type. `period` is (type, unit, size)."""
    strings, places, functions = Numbers({"": 0}), Numbers({None: 0}), Numbers({None: 0})
    out = [field(1, field(1, strings[name]) + field(2, strings[unit])) for name, unit in types]
    out += [pprof_sample(places, stack, cost) for stack, cost in stacks]
    for (name, line), place in list(places.items())[1:]:
        out.append(field(4, field(1, place) + field(4, field(1, functions[name]) + field(2, line))))
    for name, function in list(functions.items())[1:]:
        out.append(field(5, field(1, function) + field(2, strings[name]) + field(4, strings[FILE])))
    if period:
        out += [field(11, field(1, strings[period[0]]) + field(2, strings[period[1]])), field(12, period[2])]
    return b"".join(out + [field(6, text.encode()) for text in strings])


def dump(value):
    return json.dumps(value, separators=(",", ":")).encode()


def v8_node(number, name, **more):
    frame = {"functionName": name, "scriptId": "7", "url": f"file:///{FILE}", "lineNumber": 0, "columnNumber": 0}
    return {"id": number, "callFrame": frame, "hitCount": 0, "children": []} | more


def v8(stacks):
    nodes, below, samples = [v8_node(0, "(root)")], {}, []
    for stack, _ in stacks:
        at = 0
        for name, _ in stack:
            if (at, name) not in below:
                below[at, name] = len(nodes)
                nodes[at]["children"].append(len(nodes))
                nodes.append(v8_node(len(nodes), name))
            at = below[at, name]
        samples.append(at)
    return dump({"nodes": nodes, "samples": samples, "timeDeltas": [cost for _, cost in stacks]})


def speedscope_file(frames, *profiles):
    shared = {"frames": [{"name": name, "file": FILE, "line": line} for name, line in frames]}
    return dump({"profiles": [{"name": "main", "unit": "nanoseconds"} | each for each in profiles], "shared": shared})


def speedscope(stacks):
    frames = Numbers()
    samples = [[frames[frame] for frame in stack] for stack, _ in stacks]
    return speedscope_file(frames, {"type": "sampled", "samples": samples, "weights": [cost for _, cost in stacks]})


def evented(stacks):
    frames, events, now = Numbers(), [], 0
    for stack, cost in stacks:
        events += [{"type": "O", "at": now, "frame": frames[frame]} for frame in stack]
        now += cost
        events += [{"type": "C", "at": now, "frame": frames[frame]} for frame in reversed(stack)]
    return speedscope_file(frames, {"type": "evented", "endValue": now + 5, "events": events})


def spell(frame):
    return f"0x4005D1: {frame[0]} ({FILE}:{frame[1]})"


def dhat(stacks):
    frames = Numbers({None: 0})
    points = [{"tb": cost, "tbk": 1, "fs": [frames[frame] for frame in reversed(stack)]} for stack, cost in stacks]
    table = ["[root]", *map(spell, list(frames)[1:])]
    return dump({"dhatFileVersion": 2, "mode": "heap", "pps": points, "ftbl": table})


def snapshot(number, stacks, kind="detailed"):
    root = [0, {}]
    for stack, cost in stacks:
        node = root
        node[0] += cost
        for frame in reversed(stack):
            node = node[1].setdefault(frame, [0, {}])
            node[0] += cost
    lines = [f"#---\nsnapshot={number}\n#---\ntime={number}\nmem_heap_B={root[0]}\nheap_tree={kind}"]
    waiting = [(0, "(heap allocation functions) malloc/new/new[], --alloc-fns, etc.", root)]
    while waiting and kind != "empty":
        depth, label, (size, callers) = waiting.pop()
        lines.append(f"{' ' * depth}n{len(callers)}: {size} {label}")
        waiting += [(depth + 1, spell(frame), node) for frame, node in callers.items()]
    return "\n".join(lines).encode() + b"\n"


MASSIF_HEADER = b"desc: (none)\ncmd: ./app\ntime_unit: i\n"


def massif(stacks):
    return MASSIF_HEADER + snapshot(0, [], "empty") + snapshot(1, stacks, "peak")


def pstats(stacks):
    """Only right for stacks without recursion."""
    keys, own, calls = {}, {}, {}
    for stack, cost in stacks:
        path = [keys.setdefault(name, (FILE, 1, name)) for name, _ in stack]
        own[path[-1]] = own.get(path[-1], 0) + cost / 1e9
        for caller, callee in zip(path, path[1:]):
            count, _, _, time = calls.setdefault(callee, {}).get(caller, (0, 0, 0.0, 0.0))
            calls[callee][caller] = (count + 1, count + 1, 0.0, time + cost / 1e9)
    return marshal.dumps({key: (1, 1, own.get(key, 0.0), 0.0, calls.get(key, {})) for key in keys.values()})


WRITERS = {write.__name__: write for write in (pprof, v8, speedscope, evented, dhat, massif, pstats)}
