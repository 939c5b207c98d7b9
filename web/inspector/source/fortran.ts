export { fortran } from "../../fortran";
