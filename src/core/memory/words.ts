/** Words too common to tell one fact from another. None is also a term of art, as "MIT" is. */
const STOP_WORDS = new Set(
  [
    // English. "don" and the like are what an apostrophe leaves.
    'about after again all also and any are aren because been before being between both but can',
    'could couldn did didn does doesn doing don during each for from had has hasn have haven her',
    'here him his how into isn its just let may might more most much must not now off once only',
    'onto other our ours out over own please same shall she should shouldn some such than thank',
    'thanks that the their them then there these they this those through too under until very was',
    'wasn were weren what when where which while who whom whose why will with without won would',
    'wouldn yes yet you your yours',
    // Russian
    'без был была были было быть вам вас весь все всё всех где для его если есть еще ещё зачем или',
    'как какая какие какое какой когда который кто меня мне можно мой над надо нам нас наш наша наши',
    'него нет них нужно она они оно под пожалуйста после почему при про сейчас сколько так такое',
    'там тебя тоже только тут уже чем через что чтобы эта эти это этого этой этом этот',
    // Chinese
    '一个 一下 为什么 什么 他们 但是 你们 可以 哪些 哪里 因为 多少 如何 如果 应该 怎么 怎么样 怎样',
    '我们 我的 所以 或者 是否 没有 现在 请问 这个 这些 还是 那个 需要',
    // German, French, Spanish, Portuguese and Italian
    'aber auch bitte das der die ein eine einen für ich ist nicht oder sind und von warum welche wie',
    'wir avec cette dans est les nous pas pour pourquoi quel quelle qui sont sur une vous como cómo',
    'con cuál del está las los para pero por que qué una com não são uma che dei della gli nel non',
    'perché qual quale sono',
  ].flatMap((line) => line.split(' ')),
);

const RUN = /[\p{L}\p{M}\p{N}_]{1,200}(?:\.[\p{L}\p{M}\p{N}_]{1,200}){0,20}/gu;
const ALPHABETIC = /^[ -\u052f]+$/;
/** Chinese, Japanese and Korean, where a character says as much as about three letters. */
const DENSE = /[\u3040-\u9fff\uac00-\ud7af]/g;
/** Japanese writes its grammar in hiragana. */
const HIRAGANA = /^[\u3040-\u309f]+$/;
const RUSSIAN_ENDING =
  /(?<=[а-я]{4})([ая]ми|[ое]го|[ое]му|[ое][вйм]|[аяыи][мх]|[аеиоуыьюяй]{1,2})$/;
const SHORTEST_WORD = 3;

let segmenter: Intl.Segmenter | undefined;

/** The form in which texts are matched. macOS can hand over an accent as a character of its own. */
export function folded(text: string): string {
  return text.normalize().toLowerCase();
}

/** A length by which a limit means about the same in every script. */
export function lengthInLetters(text: string): number {
  return text.length + 2 * (text.match(DENSE)?.length ?? 0);
}

/** The words of a query that are worth looking for. Russian ones lose their ending. */
export function searchTerms(query: string): string[] {
  return (folded(query).match(RUN) ?? [])
    .flatMap(wordsOf)
    .filter((word) => word.length > 1 && lengthInLetters(word) >= SHORTEST_WORD)
    .filter((word) => !STOP_WORDS.has(word) && !HIRAGANA.test(word))
    .map((word) => word.replace(RUSSIAN_ENDING, ''));
}

/** Latin, Greek and Cyrillic space their words, which spares a hook the segmenter's slow start. */
function wordsOf(run: string): string[] {
  if (ALPHABETIC.test(run)) return [run];
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}
