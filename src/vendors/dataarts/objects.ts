/** The built-in objects of DataArts Factory. The parser needs their names without their code. */
export const OBJECT_NAMES = ['Job', 'Loop', 'DateUtil', 'StringUtil', 'JSONUtil', 'Env'] as const;
