import { Command, Option } from 'commander';
import { messageOf } from '../src/core/base/errors/user-error';
import { estimator, FEATURES } from '../src/core/pricing/tokenizer/counters';
import { featuresOf, fit } from './accuracy/regression';
import { readSamples, type Sample } from './accuracy/samples';
import { groupBy, markdownTable, relativeError, spread } from './accuracy/table';

const FOLDS = 5;

interface Options {
  count: string;
  features: keyof typeof FEATURES;
  exclude?: string;
}

function withoutOverlap(samples: Sample[], kept: Sample[]): Sample[] {
  const sources = new Set(kept.map((sample) => sample.source));
  const texts = new Set(kept.map((sample) => sample.text));
  return samples.filter(({ source, text }) => !sources.has(source) && !texts.has(text));
}

function run(files: string[], options: Options): void {
  const excluded = options.exclude ? readSamples(options.exclude) : [];
  const samples = withoutOverlap(files.flatMap(readSamples), excluded);
  const sources = groupBy(
    samples.filter((sample) => sample.counts.has(options.count)),
    (sample) => sample.source,
  );
  if (sources.size < 2) {
    throw new Error(`Texts of at least two sources need a count under "${options.count}".`);
  }
  const observations = [...sources.values()].flatMap((group, index) =>
    group.map((sample) => ({
      ...sample,
      fold: index % FOLDS,
      features: featuresOf(sample.text, FEATURES[options.features]),
      count: sample.counts.get(options.count) ?? 0,
    })),
  );

  const errors = [...groupBy(observations, ({ fold }) => `${fold}`)].flatMap(([fold, held]) => {
    const weights = fit(observations.filter((other) => `${other.fold}` !== fold));
    const count = estimator(weights, FEATURES[options.features]);
    return held.map((one) => ({ ...one, error: relativeError(count(one.text).tokens, one.count) }));
  });
  const rows = [...groupBy(errors, ({ kind }) => kind)].map(([kind, group]) => [
    kind,
    `${group.length}`,
    spread(group.map(({ error }) => error)),
  ]);
  console.error(markdownTable(['Held out by source', 'Texts', 'Median / 90th'], rows));
  console.log(JSON.stringify(fit(observations), null, 2));
}

const command = new Command('npm run fit --')
  .description('Fits an estimator. Coefficients go to stdout, cross-validated errors to stderr.')
  .argument('<files...>', 'JSONL, each line with "text", its count, and maybe "source" and "kind"')
  .option('--count <key>', 'the key that holds the true count', 'count')
  .addOption(new Option('--features <kind>').choices(Object.keys(FEATURES)).default('claude'))
  .option('--exclude <file>', 'JSONL whose sources and texts are kept out of the fit')
  .action(run);
try {
  command.parse();
} catch (error) {
  command.error(messageOf(error), { exitCode: 2 });
}
