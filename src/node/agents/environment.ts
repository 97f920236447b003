import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { variablesIn } from '../capture/launch';
import type { Strings } from '../capture/launch';
import type { Scratch } from '../scratch';
import { MADE_UP_KEY } from '../stand-in/server';

const PROVIDERS =
  `AI AI21 ANTHROPIC ANYSCALE ARK AZURE_API BASETEN BEDROCK CEREBRAS CLAUDE CO CODEX COHERE
  DASHSCOPE DEEPINFRA DEEPSEEK FIREWORKS GEMINI GENAI GOOGLE_API GROK GROQ HF HUGGINGFACE HUGGINGFACEHUB
  HYPERBOLIC KIMI LITELLM LLM MINIMAX MISTRAL MISTRALAI MODEL MOONSHOT NEBIUS NOVITA NVIDIA OLLAMA OPENAI
  OPENROUTER PERPLEXITY PERPLEXITYAI PORTKEY QWEN REPLICATE SAMBANOVA SILICONFLOW TOGETHER TOGETHERAI
  VERTEX VERTEXAI WATSONX XAI ZAI ZHIPUAI`.split(/\s+/);
const OF_PROVIDER = new RegExp(`(^|_)(${PROVIDERS.join('|')})_`, 'i');
const KEY = /_(API_?)?(KEYS?|TOKEN|SECRET)(_|$)/i;
const KEY_VALUE = /^(sk-|AIza|gsk_|xai-|pplx-|csk-|hf_|nvapi-)/;
const DOTENV = /^\.env(\.(?!example|sample|template)|$)/;
const ADDRESS = /_(URL|BASE|ENDPOINT|HOST)$/i;

const ALWAYS_KEYED = ['ANTHROPIC', 'OPENAI', 'GEMINI', 'GOOGLE', 'GOOGLE_GENERATIVE_AI'];
const ADDRESSES = `ANTHROPIC_BASE_URL ANTHROPIC_API_URL ANTHROPIC_BEDROCK_BASE_URL ANTHROPIC_VERTEX_BASE_URL
  AWS_ENDPOINT_URL_BEDROCK_RUNTIME GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL GEMINI_API_BASE`;

/** SDKs would post the made-up turns to these services. */
const NO_TRACING = {
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  LANGSMITH_TRACING: 'false',
  LANGSMITH_TRACING_V2: 'false',
  LANGCHAIN_TRACING_V2: 'false',
  LANGFUSE_TRACING_ENABLED: 'false',
  LOGFIRE_SEND_TO_LOGFIRE: 'false',
  CREWAI_TRACING_ENABLED: 'false',
  OTEL_SDK_DISABLED: 'true',
};

/** The variables in the `.env` files of those folders, which the program may load by itself. */
export function dotenvIn(folders: string[]): Strings {
  const paths = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (DOTENV.test(name) ? join(folder, name) : [])),
  );
  // The program passes over one that can't be read too. It may be a virtual environment.
  return Object.assign({}, ...paths.map(variablesIn));
}

/**
 * The environment with every model's key made up, and every model's address the stand-in's. A
 * `.env` loader leaves a variable that is set. For one that overrides, Node and Python get a
 * start-up file in `scratch` that holds these variables fixed.
 */
export function standInEnvironment(
  env: Strings,
  dotenv: Strings,
  url: string,
  scratch: Scratch,
): Strings {
  const held: Strings = {
    ...NO_TRACING,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_BASE: `${url}/v1`,
  };
  for (const [name, value] of [...Object.entries(dotenv), ...Object.entries(env)]) {
    const isProviders = OF_PROVIDER.test(name) && value !== '';
    if ((isProviders && KEY.test(name)) || KEY_VALUE.test(value)) held[name] = MADE_UP_KEY;
    else if (isProviders && ADDRESS.test(name)) held[name] ??= url;
    else if (isProviders && name.endsWith('_HEADERS')) held[name] = '';
  }
  for (const provider of ALWAYS_KEYED) held[`${provider}_API_KEY`] = MADE_UP_KEY;
  for (const name of ADDRESSES.split(/\s+/)) held[name] = url;

  const names = JSON.stringify([...Object.keys(held), 'NO_PROXY', 'no_proxy']);
  const preload = scratch.write(
    'hold.cjs',
    `process.env = new Proxy(process.env, {
  set: (env, name, value) => (${names}.includes(name) && name in env) || Reflect.set(env, name, value),
});\n`,
  );
  scratch.write(
    'sitecustomize.py',
    `import os
def hold(env, name, value, assign=type(os.environ).__setitem__):
    if name not in ${names} or name not in env:
        assign(env, name, value)
type(os.environ).__setitem__ = hold\n`,
  );
  return {
    ...env,
    ...held,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(preload)}`,
    PYTHONPATH: [env.PYTHONPATH || [], scratch.root].flat().join(delimiter),
  };
}
