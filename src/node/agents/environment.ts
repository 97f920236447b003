import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parseEnv } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MADE_UP_KEY } from '../stand-in/server';

type Variables = Record<string, string>;

const PROVIDERS =
  `AI AI21 ANTHROPIC ANYSCALE ARK AZURE_API BASETEN BEDROCK CEREBRAS CLAUDE CO CODEX COHERE
  DASHSCOPE DEEPINFRA DEEPSEEK FIREWORKS GEMINI GENAI GOOGLE_API GROK GROQ HF HUGGINGFACE HUGGINGFACEHUB
  HYPERBOLIC KIMI LITELLM LLM MINIMAX MISTRAL MISTRALAI MODEL MOONSHOT NEBIUS NOVITA NVIDIA OLLAMA OPENAI
  OPENROUTER PERPLEXITY PERPLEXITYAI PORTKEY QWEN REPLICATE SAMBANOVA SILICONFLOW TOGETHER TOGETHERAI
  VERTEX VERTEXAI WATSONX XAI ZAI ZHIPUAI`.split(/\s+/);
const OF_PROVIDER = new RegExp(`(^|_)(${PROVIDERS.join('|')})_`, 'i');
const KEY = /_(API_?)?(KEYS?|TOKEN|SECRET)(_|$)/i;
const KEY_VALUE = /^(sk-|AIza|gsk_|xai-|pplx-|csk-|hf_|nvapi-)/;
const ADDRESS = /_(URL|BASE|ENDPOINT|HOST)$/i;

const KEYS = ['ANTHROPIC', 'OPENAI', 'GEMINI', 'GOOGLE', 'GOOGLE_GENERATIVE_AI'].map(
  (name) => `${name}_API_KEY`,
);
const ADDRESSES =
  `ANTHROPIC_BASE_URL ANTHROPIC_API_URL ANTHROPIC_BEDROCK_BASE_URL ANTHROPIC_VERTEX_BASE_URL
  AWS_ENDPOINT_URL_BEDROCK_RUNTIME GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL GEMINI_API_BASE`.split(
    /\s+/,
  );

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
export function dotenvIn(folders: string[]): Variables {
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => /^\.env(\.(?!example|sample|template)|$)/.test(entry.name))
      .map(({ name }) => join(folder, name)),
  );
  return Object.assign({}, ...paths.map(variablesIn));
}

function variablesIn(path: string): object {
  try {
    return parseEnv(legacyHookDecode(readFileSync(path), 'utf-8'));
  } catch {
    // The program can't read it either. It may be a virtual environment.
    return {};
  }
}

/**
 * The environment with every model's key made up, and every model's address the stand-in's. A
 * `.env` loader leaves a variable that is set. For one that overrides, Node and Python get a
 * start-up file in `scratch` that holds these variables fixed.
 */
export function standInEnvironment(
  env: Variables,
  dotenv: Variables,
  url: string,
  scratch: string,
): Variables {
  const held: Variables = {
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
  for (const name of KEYS) held[name] = MADE_UP_KEY;
  for (const name of ADDRESSES) held[name] = url;

  const names = JSON.stringify([...Object.keys(held), 'NO_PROXY', 'no_proxy']);
  const preload = join(scratch, 'hold.cjs');
  writeFileSync(
    preload,
    `process.env = new Proxy(process.env, {
  set: (env, name, value) => (${names}.includes(name) && name in env) || Reflect.set(env, name, value),
});\n`,
  );
  writeFileSync(
    join(scratch, 'sitecustomize.py'),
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
    PYTHONPATH: [env.PYTHONPATH || [], scratch].flat().join(delimiter),
  };
}
