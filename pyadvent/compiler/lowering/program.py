"""A checked program → its IR."""

from pyadvent.compiler.ir import graph
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.effects import Linkage
from pyadvent.compiler.lowering.places import Memory
from pyadvent.compiler.lowering.statements import Statements
from pyadvent.fortran import tree


def lower(program: tree.CheckedProgram) -> graph.Program:
    """Raises SourceError if the program would grow too much."""
    linkage = Linkage(program)
    builder = Builder(program.private)
    memory = Memory(program, linkage.callees, builder)
    executable = [unit for unit in program.units if unit.entries]
    # The entries' nodes come first, so that a unit can call one that is lowered after it.
    entries: dict[tree.Entry, graph.Node] = {}
    for unit in executable:
        for entry in unit.entries:
            builder.statement = unit.statements[entry.start].index
            entries[entry] = builder.node()
    units = {}
    for unit in executable:
        units[unit.name] = graph.Unit(unit.name, {e.name: entries[e] for e in unit.entries})
        builder.enter_unit(units[unit.name])
        Statements(unit, builder, memory, linkage, entries, program.rules).lower()
    memory.finish()
    return graph.Program(
        units=units,
        nodes=builder.nodes,
        start=entries[program.main.entries[0]],
        statements=[each.location for unit in program.units for each in unit.statements],
        memory=memory.words,
        private=program.private,
        slots=builder.slots,
        data=builder.data,
        source_map=builder.source_map,
    )
