import type { WorldSource } from "../protocol/worlds";

export const STARTER: WorldSource = {
  title: "A new world",
  name: "my.world",
  includes: {},
  text: `title: My World

# Letters are rooms, and Z wins.
# - | and / go both ways; < > ^ and . go one way.
map:
  b-Z
  |
  A

room A: Shed
  text: It smells of paint. The yard is north.

room b: Yard
  text: There is a gate in the east wall.
  exit north: The wall is too high.

room Z: Open road
  text: You are free.

item flower pot
  in Shed
  container
  opens: You lift the saucer off the top.

item brass key
  in flower pot
  after taking it: It is cold, and a little muddy.

item gate
  door Yard east
  key brass key
  locked: The gate is locked.
  opens: The gate swings open.

character cat
  in Yard
  talk: It stares past you, at the shed.
`,
};
