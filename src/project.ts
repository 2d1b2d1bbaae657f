export { loadProject, type Project, type ProjectSettings } from './project/load.js';
