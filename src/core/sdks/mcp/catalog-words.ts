// The words that a catalog's search goes by. Each language's catalog is written with them.

/** They say nothing about a tool. */
export const FILLERS = `
a about all an and any are as at be by can could do does for from has have
how i if in into is it its me my need of on or our please s some that the
their them there these this to use using want was we what when which will
with would you your 一个 如何 什么 我的 可以
`;

/** The verbs of one line stand for each other. */
export const VERBS = `
list show get read fetch view display retrieve describe check give tell 获取 查看
search find query look lookup 搜索 查找 查询 検索
create add new make insert write post 创建 添加 作成
update edit change modify set rename 更新 修改
delete remove drop erase clear 删除 削除
run execute start trigger
`;

/** Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean, as ranges in a regular expression. */
export const UNSPACED = String.raw`\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af`;

export const SEARCH_INTRO = "Find this server's other tools, by keywords or name. Areas:";
export const CALL_DESCRIPTION = 'Call a tool that search_tools found.';
export const MOST_AREAS = 30;

const NO_AREA = new Set(`${FILLERS} ${VERBS}`.split(/\s+/));

export const wordsOfName = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);

export const nounsOfName = (name: string): string[] =>
  wordsOfName(name).filter((word) => !NO_AREA.has(word));

/** What a catalog of these tools says of its search tool: each name's first noun, then its next. */
export function searchDescription(names: string[]): string {
  const nouns = names.map(nounsOfName);
  const all = new Set([0, 1, 2].flatMap((at) => nouns.flatMap((words) => words[at] ?? [])));
  const areas = [...all].filter((word) => !all.has(`${word}s`));
  return `${SEARCH_INTRO} ${areas.slice(0, MOST_AREAS).join(', ')}`;
}
