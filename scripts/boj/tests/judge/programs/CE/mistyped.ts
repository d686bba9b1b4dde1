// says: mistyped.ts
const answer: number = "3";
