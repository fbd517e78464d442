/** A relation's name alone would select the sources. */
export const filterOfPairs = (relation: string): string => `${relation}.source != null`;
