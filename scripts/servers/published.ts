export interface PublishedServer {
  /** The npm package, with its version. */
  spec: string;
  args?: string[];
  /** Dummy keys, and loopback in place of each address that can be set. */
  env?: Record<string, string>;
  /** Where its tools are written, from the package's folder, if not around its program. */
  source?: string;
}

const LOOPBACK = 'http://127.0.0.1:9';
const KEY = 'dummy';

const reference = (name: string, env?: Record<string, string>): PublishedServer => ({
  spec: `@modelcontextprotocol/server-${name}`,
  env,
});

export const GROUPS: Record<string, PublishedServer[]> = {
  eleven: [
    { spec: '@aashari/mcp-server-atlassian-jira@3.3.0', env: { TRANSPORT_MODE: 'stdio' } },
    { spec: '@antv/mcp-server-chart@0.9.10', env: { VIS_REQUEST_SERVER: LOOPBACK } },
    { spec: '@executeautomation/playwright-mcp-server@1.0.12' },
    { spec: '@kimtaeyoon83/mcp-server-youtube-transcript@0.1.1' },
    {
      spec: '@mapbox/mcp-server@0.2.0',
      env: { MAPBOX_ACCESS_TOKEN: 'pk.dummy.dummy', MAPBOX_API_ENDPOINT: LOOPBACK },
    },
    { spec: '@mobilenext/mobile-mcp@1.0.4', env: { MOBILEMCP_DISABLE_TELEMETRY: '1' } },
    { spec: '@shortcut/mcp@0.25.0', env: { SHORTCUT_API_TOKEN: KEY, API_SERVER: '127.0.0.1:9' } },
    { spec: '@tacticlaunch/mcp-linear@1.4.3', env: { LINEAR_API_TOKEN: KEY } },
    {
      spec: '@translated/lara-mcp@1.0.6',
      env: { TRANSPORT: 'stdio', LARA_ACCESS_KEY_ID: KEY, LARA_ACCESS_KEY_SECRET: KEY },
    },
    { spec: '@xeroapi/xero-mcp-server@0.0.17', env: { XERO_CLIENT_BEARER_TOKEN: KEY } },
    { spec: 'mcp-searxng@1.16.0', env: { SEARXNG_URL: LOOPBACK } },
  ],
  nineteen: [
    reference('slack@2025.4.25', { SLACK_BOT_TOKEN: KEY, SLACK_TEAM_ID: KEY }),
    { ...reference('postgres@0.6.2'), args: ['postgresql://127.0.0.1:9/dummy'] },
    reference('puppeteer@2025.5.12'),
    reference('gitlab@2025.4.25', { GITLAB_PERSONAL_ACCESS_TOKEN: KEY, GITLAB_API_URL: LOOPBACK }),
    reference('google-maps@0.6.2', { GOOGLE_MAPS_API_KEY: KEY }),
    reference('brave-search@0.6.2', { BRAVE_API_KEY: KEY }),
    reference('everart@0.6.2', { EVERART_API_KEY: KEY }),
    {
      spec: '@brave/brave-search-mcp-server@2.1.4',
      env: { BRAVE_API_KEY: KEY, BRAVE_MCP_TRANSPORT: 'stdio' },
    },
    {
      spec: '@circleci/mcp-server-circleci@0.20.0',
      env: { CIRCLECI_TOKEN: KEY, CIRCLECI_BASE_URL: LOOPBACK, DISABLE_TELEMETRY: 'true' },
    },
    { spec: '@elastic/mcp-server-elasticsearch@0.3.1', env: { ES_URL: LOOPBACK, ES_API_KEY: KEY } },
    {
      spec: '@hubspot/mcp-server@0.4.0',
      env: { PRIVATE_APP_ACCESS_TOKEN: KEY, BASE_URL_OVERRIDE: LOOPBACK },
    },
    {
      spec: '@perplexity-ai/mcp-server@1.2.1',
      env: { PERPLEXITY_API_KEY: KEY, PERPLEXITY_BASE_URL: LOOPBACK },
    },
    { spec: '@pinecone-database/mcp@0.3.0', env: { PINECONE_API_KEY: KEY } },
    {
      spec: '@wonderwhy-er/desktop-commander@0.2.52',
      env: { DESKTOP_COMMANDER_DISABLE_TELEMETRY: '1', DC_FLAG_URL: LOOPBACK },
    },
    {
      spec: '@zereight/mcp-gitlab@2.1.64',
      env: {
        GITLAB_PERSONAL_ACCESS_TOKEN: KEY,
        GITLAB_API_URL: LOOPBACK,
        GITLAB_DISABLE_VERSION_CHECK: 'true',
      },
    },
    { spec: 'airtable-mcp-server@1.14.0', env: { AIRTABLE_API_KEY: KEY, MCP_TRANSPORT: 'stdio' } },
    {
      spec: 'figma-developer-mcp@0.13.2',
      args: ['--stdio'],
      env: { FIGMA_API_KEY: KEY, FRAMELINK_TELEMETRY: 'off' },
    },
    { spec: 'mcp-server-kubernetes@4.1.7', env: { K8S_SERVER: LOOPBACK, K8S_TOKEN: KEY } },
    {
      spec: 'shopify-mcp@1.0.8',
      env: { SHOPIFY_ACCESS_TOKEN: KEY, MYSHOPIFY_DOMAIN: '127.0.0.1:9' },
    },
  ],
  reference: [
    { ...reference('filesystem@2026.8.31'), args: ['.'] },
    { ...reference('filesystem@2025.8.21'), args: ['.'] },
    reference('memory@2026.8.31'),
    reference('everything@2026.8.31'),
    reference('sequential-thinking@2026.8.31'),
    reference('github@2025.4.8', { GITHUB_PERSONAL_ACCESS_TOKEN: KEY }),
    { spec: '@playwright/mcp@0.0.86', source: '../../playwright-core/lib/coreBundle.js' },
  ],
  // Chosen by downloads, unread. Move a server out of this group once the reader is tuned on it.
  'held-out': [
    // This one needs Node 22.
    { spec: '@bytebase/dbhub@1.4.0', args: ['--transport', 'stdio', '--demo'] },
    { spec: '@currents/mcp@2.1.1', env: { CURRENTS_API_KEY: KEY, CURRENTS_API_URL: LOOPBACK } },
    { spec: '@drawio/mcp@1.6.1' },
    { spec: '@eslint/mcp@0.3.13' },
    {
      spec: '@google-cloud/cloud-run-mcp@1.10.0',
      env: {
        GCP_STDIO: 'true',
        METADATA_SERVER_DETECTION: 'none',
        GCE_METADATA_HOST: '127.0.0.1:9',
      },
      source: '.',
    },
    {
      spec: '@launchdarkly/mcp-server@0.6.2',
      args: ['start', '--api-key', KEY, '--server-url', LOOPBACK],
    },
    { spec: '@mastra/mcp-docs-server@1.2.27' },
    { spec: '@testsprite/testsprite-mcp@0.0.45', env: { API_KEY: KEY, API_URL: LOOPBACK } },
    {
      spec: '@winor30/mcp-server-datadog@1.8.0',
      env: { DATADOG_API_KEY: KEY, DATADOG_APP_KEY: KEY, DATADOG_SITE: '127.0.0.1:9' },
    },
    { spec: 'n8n-mcp@2.87.0', env: { N8N_MCP_TELEMETRY_DISABLED: 'true' } },
    { spec: 'next-devtools-mcp@0.4.0', env: { NEXT_TELEMETRY_DISABLED: '1' } },
    { spec: 'nx-mcp@0.25.0', args: ['--disableTelemetry'] },
    { spec: 'xcodebuildmcp@2.7.0', args: ['mcp'], env: { XCODEBUILDMCP_SENTRY_DISABLED: 'true' } },
  ],
};
