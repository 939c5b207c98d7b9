"""The nodes at which the run loop is expected to come in. Each is the head of a region.

A run can come in at any other node too, but the code for that is made only when it is needed.
"""

from collections import defaultdict

from pyadvent.compiler.ir.graph import Call, Node, Program, Unit


def expected_heads(program: Program, region_statements: int) -> dict[Unit, list[Node]]:
    """A long unit also gets a head after about every `region_statements` statements."""
    heads = {
        unit: [*unit.entries.values(), *unit.terminal_reads] for unit in program.units.values()
    }
    direct_callers: dict[Unit, list[Call]] = defaultdict(list)
    last_cut = {unit: heads[unit][0].statement for unit in heads}
    for node in program.nodes:
        if isinstance(call := node.exit, Call):
            if call.direct:
                direct_callers[program.unit_of(call.entry)].append(call)
            else:
                heads[program.unit_of(node)].append(call.back)
        if node.begins:
            unit = program.unit_of(node)
            # A cut inside a loop costs time on every trip, so it is put off for longer.
            if node.statement - last_cut[unit] > region_statements * (3 if node.loop_depth else 1):
                heads[unit].append(node)
                last_cut[unit] = node.statement

    # After a routine has waited for the teletype, it is the run loop that returns from it.
    waiting = [unit for unit in heads if unit.terminal_reads]
    while waiting:
        for call in direct_callers.pop(waiting.pop(), ()):
            caller = program.unit_of(call.back)
            heads[caller].append(call.back)
            waiting.append(caller)
    return heads
