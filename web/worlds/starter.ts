import type { WorldSource } from "../protocol/worlds";

export const STARTER: WorldSource = {
  title: "A new world",
  name: "my.world",
  includes: {},
  text: `title: My World

# Letters are rooms, and Z wins.
# - and | go both ways; < > ^ and . go one way.
map:
  b-Z
  |
  A

room A: Shed
  text: It smells of paint. The yard is north.

room b: Yard
  text: There is a gate in the east wall.
  shut east: The gate is locked.

room Z: Open road
  text: You are free.

item flower pot
  in A
  opens: You tip it over.

item brass key
  in flower pot

use key
  if in b
  say: The gate swings open.
  open b east
`,
};
