import * as fs from "fs";

const numbers: number[] = fs.readFileSync(0, "utf8").split(" ").map(Number);
process.stdout.write(`${numbers[0] + numbers[1]}\n`);
