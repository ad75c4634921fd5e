"""Writes large profiles, in the shapes that Callgrind and Xdebug give them."""

import random
from pathlib import Path

N_BODIES = 997
FAN_OUT = 2


def make_body(chance: random.Random) -> tuple[str, int]:
    """The cost lines of one function under --dump-instr=yes --collect-jumps=yes, and their sum."""
    lines, total = [], 0
    for _ in range(chance.randrange(10, 30)):
        count = chance.randrange(1, 10 ** chance.randrange(1, 5))
        n_instructions = chance.randrange(1, 7)
        lines += [f"+{chance.randrange(1, 9)} 0 {count}" for _ in range(n_instructions)]
        total += count * n_instructions
        if chance.random() < 0.3:
            lines += [f"jcnd={count // 2}/{count} +{chance.randrange(99)} 0 ", "* 0 "]
    return "\n".join(lines), total


def write_callgrind(path: Path, n_functions: int, seed: int) -> Path:
    """A tree of calls, about 0.9 KB a function. The seed changes one body in ten."""
    bodies = [make_body(random.Random(index * 10 + seed * (index % 10 == 0))) for index in range(N_BODIES)]
    inclusive = [bodies[index % N_BODIES][1] for index in range(n_functions)]
    for index in range(n_functions - 1, 0, -1):
        inclusive[(index - 1) // FAN_OUT] += inclusive[index]

    with path.open("w") as file:
        file.write("# callgrind format\ncreator: callgrind-3.19.0\npositions: instr line\nevents: Ir\n")
        file.write("ob=(1) compiler\nfl=(1) ???\nfn=(0) main\n")
        for index in range(n_functions):
            file.write(f"\nfn=({index})\n{bodies[index % N_BODIES][0]}\n")
            for callee in range(index * FAN_OUT + 1, min((index + 1) * FAN_OUT + 1, n_functions)):
                name = f"pass{callee % 499}::visit_{callee:x}_node(tree_node*, tree_node*, int)"
                file.write(f"cfn=({callee}) {name}\ncalls={callee % 97 + 1} 0x{callee:x} 0 \n* 0 {inclusive[callee]}\n")
        file.write(f"\ntotals: {inclusive[0]}\n")
    return path


def write_xdebug(path: Path, size: int, seed: int) -> Path:
    """One block for each invocation of 200 functions, up to `size` bytes."""
    chance = random.Random(seed)
    blocks = []
    for _ in range(20000):
        caller, callee, cost = chance.randrange(2, 100), chance.randrange(100, 202), chance.randrange(9999)
        blocks.append(f"fl=(1)\nfn=({callee})\n{callee} {cost} 32\n\n")
        blocks.append(f"fl=(1)\nfn=({caller})\n{caller} 40 0\ncfl=(1)\ncfn=({callee})\ncalls=1 0 0\n9 {cost} 32\n\n")
    chunk = "".join(blocks)

    with path.open("w") as file:
        file.write("version: 1\ncreator: xdebug 3.2.0 (PHP 8.2.0)\nevents: Time_(10ns) Memory_(bytes)\n")
        file.write("fl=(1) /srv/shop/index.php\n")
        file.writelines(f"fn=({index}) Shop\\Cart->step_{index}\n" for index in range(2, 202))
        for _ in range(size // len(chunk)):
            file.write(chunk)
        file.write("summary: 1 1\n")
    return path
