# Any file can reach a template, and so can its deletion: the hooks always run, on the paths in .fanout.yaml or `args`.
- id: fanout-lint
  name: fanout lint
  description: Lint template-operator-v2 extensions. Builds fanout on first use.
  entry: fanout lint
  language: rust
  pass_filenames: false
  always_run: true
- id: fanout-test
  name: fanout test
  description: Run the *.fanout.yaml suites. Builds fanout on first use.
  entry: fanout test
  language: rust
  pass_filenames: false
  always_run: true
- id: fanout-lint-system
  name: fanout lint
  description: Lint template-operator-v2 extensions, with the fanout on the PATH.
  entry: fanout lint
  language: system
  pass_filenames: false
  always_run: true
- id: fanout-test-system
  name: fanout test
  description: Run the *.fanout.yaml suites, with the fanout on the PATH.
  entry: fanout test
  language: system
  pass_filenames: false
  always_run: true
