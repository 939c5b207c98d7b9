/** Compare. It only draws: `pyadvent/compare/` finds the changes and plays the games. */
import "./compare.css";

export { Compare } from "./Compare";
