/** Compare. It only draws: `pyadvent/compare/` finds the changes and plays the games. */
export const Compare = () => null;
