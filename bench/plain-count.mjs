// What a cold check is compared with: start Node, load js-tiktoken, count each listed file whole.
import { readFileSync } from 'node:fs';
import { Tiktoken } from 'js-tiktoken/lite';
import o200k from 'js-tiktoken/ranks/o200k_base';

const tokenizer = new Tiktoken(o200k);
let tokens = 0;
for (const file of readFileSync(0, 'utf8').split('\n')) {
  tokens += tokenizer.encode(readFileSync(file, 'utf8'), [], []).length;
}
console.log(tokens);
