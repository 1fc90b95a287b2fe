
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'fanout' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'fanout'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'fanout' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('render', 'render', [CompletionResultType]::ParameterValue, 'Print the objects that the operator would create')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show each instance as it would be once the operator has settled')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what a change would create, update and delete, and which instances it would break')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the *.fanout.yaml suites of an extension')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a working extension chart, with a sample snapshot and tests')
            [CompletionResult]::new('snapshot', 'snapshot', [CompletionResultType]::ParameterValue, 'Save what an extension reads and owns in a cluster, through your kubectl')
            [CompletionResult]::new('migrate', 'migrate', [CompletionResultType]::ParameterValue, 'Convert v1alpha1 Templates and instances to template-operator-v2, and prove that both render the same')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Say what a lint rule finds and why, or list the rules')
            [CompletionResult]::new('eval', 'eval', [CompletionResultType]::ParameterValue, 'Run one Go template on the operator''s engine, and print its text')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of .fanout.yaml or of a test suite, for an editor')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print the completion script for a shell')
            [CompletionResult]::new('lsp', 'lsp', [CompletionResultType]::ParameterValue, 'Serve an editor: findings, fixes and real values, as you type')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'fanout;render' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output-dir', '--output-dir', [CompletionResultType]::ParameterName, 'Write one file for each object, and remove those that an earlier run wrote and this one does not')
            [CompletionResult]::new('--instance', '--instance', [CompletionResultType]::ParameterName, 'Print only what the instances of this name render themselves; repeatable')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Print only objects of this kind; repeatable')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--as-applied', '--as-applied', [CompletionResultType]::ParameterName, 'Add the operator''s ownership labels, annotation and finalizer')
            [CompletionResult]::new('--raw', '--raw', [CompletionResultType]::ParameterName, 'Print each instance''s text as the template produced it, before YAML is read')
            [CompletionResult]::new('--inputs-only', '--inputs-only', [CompletionResultType]::ParameterName, 'Reconcile nothing, and print what the paths themselves install')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'fanout;status' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Draw every instance and object of the tree, folding nothing')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;lint' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Do not report this rule; repeatable')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Report this rule as a warning; repeatable')
            [CompletionResult]::new('--deny', '--deny', [CompletionResultType]::ParameterName, 'Report this rule as an error; repeatable')
            [CompletionResult]::new('--max-probes', '--max-probes', [CompletionResultType]::ParameterName, 'Stop probing after this many changed clusters')
            [CompletionResult]::new('--counterexamples', '--counterexamples', [CompletionResultType]::ParameterName, 'Write each counterexample there, as a snapshot that reproduces its finding')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'Count the findings in this file, and report only new ones')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Exit with status 1 on warnings too')
            [CompletionResult]::new('--no-probe', '--no-probe', [CompletionResultType]::ParameterName, 'Do not look for the objects that would break the extension tomorrow')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Make the fixes that are proved safe, and report what remains')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Print the fixes as a patch, and change no file; status 1 if there are any')
            [CompletionResult]::new('--unsafe-fixes', '--unsafe-fixes', [CompletionResultType]::ParameterName, 'With --fix or --diff: also the fixes that change what is rendered today, or grant more')
            [CompletionResult]::new('--update-baseline', '--update-baseline', [CompletionResultType]::ParameterName, 'Write today''s findings to the baseline')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;diff' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--ignore', '--ignore', [CompletionResultType]::ParameterName, 'Leave a field out, written like `sync.ignoreFields`: `spec.containers[*].image`; repeatable')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with status 1 only for these')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Other files or another chart, in place of every PATH; repeatable')
            [CompletionResult]::new('--base-ref', '--base-ref', [CompletionResultType]::ParameterName, 'The paths, their values files and the chart folders at a git revision')
            [CompletionResult]::new('--base-values', '--base-values', [CompletionResultType]::ParameterName, 'Other chart values, in place of every `-f`; repeatable')
            [CompletionResult]::new('--base-snapshot', '--base-snapshot', [CompletionResultType]::ParameterName, 'Another cluster state, in place of every `-s`; repeatable')
            [CompletionResult]::new('--base-operator-version', '--base-operator-version', [CompletionResultType]::ParameterName, 'Another operator release')
            [CompletionResult]::new('--base-helm-version', '--base-helm-version', [CompletionResultType]::ParameterName, 'Another Helm for the chart in PATH')
            [CompletionResult]::new('--base-kube-version', '--base-kube-version', [CompletionResultType]::ParameterName, 'Another Kubernetes version, to plan an upgrade of the cluster')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Show every name and every line, shortening nothing')
            [CompletionResult]::new('--live', '--live', [CompletionResultType]::ParameterName, 'The objects in the snapshot that the operator owns now')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;test' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format')
            [CompletionResult]::new('--filter', '--filter', [CompletionResultType]::ParameterName, 'Run only the cases whose name holds this text; repeatable')
            [CompletionResult]::new('--min-coverage', '--min-coverage', [CompletionResultType]::ParameterName, 'Fail when fewer than N percent of the lines, or of the branches, ran')
            [CompletionResult]::new('--lcov', '--lcov', [CompletionResultType]::ParameterName, 'Also write the coverage as an LCOV tracefile')
            [CompletionResult]::new('--min-mutation-score', '--min-mutation-score', [CompletionResultType]::ParameterName, 'Fail when the cases notice fewer than N percent of the edits')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Run again whenever a file that was read changes')
            [CompletionResult]::new('-u', '-u', [CompletionResultType]::ParameterName, 'Write the goldens that are missing or differ')
            [CompletionResult]::new('--update', '--update', [CompletionResultType]::ParameterName, 'Write the goldens that are missing or differ')
            [CompletionResult]::new('--coverage', '--coverage', [CompletionResultType]::ParameterName, 'Show which lines and branches of the templates ran')
            [CompletionResult]::new('--mutate', '--mutate', [CompletionResultType]::ParameterName, 'Break the templates one small edit at a time, and show the edits that no case notices')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;init' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--helm-child', '--helm-child', [CompletionResultType]::ParameterName, 'Write two charts, of which the first renders the second for each tenant')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'fanout;snapshot' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write; one that fanout did not write is never replaced [default: standard output]')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write; one that fanout did not write is never replaced [default: standard output]')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'The kubeconfig context')
            [CompletionResult]::new('--kubeconfig', '--kubeconfig', [CompletionResultType]::ParameterName, 'The kubeconfig file')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--print', '--print', [CompletionResultType]::ParameterName, 'Show the kubectl commands, and run none')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'fanout;migrate' {
            [CompletionResult]::new('--output-dir', '--output-dir', [CompletionResultType]::ParameterName, 'The folder for the v2 manifests and their RBAC')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('--snapshot', '--snapshot', [CompletionResultType]::ParameterName, 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'For the chart''s release, and for input objects that name no namespace [default: default]')
            [CompletionResult]::new('--chart-dir', '--chart-dir', [CompletionResultType]::ParameterName, 'Where the charts that `spec.helm` names are; repeatable')
            [CompletionResult]::new('--schemas', '--schemas', [CompletionResultType]::ParameterName, 'More CRDs to validate against; repeatable')
            [CompletionResult]::new('--operator-account', '--operator-account', [CompletionResultType]::ParameterName, 'The operator''s ServiceAccount [default: whichever of its usual names the input binds]')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--values', '--values', [CompletionResultType]::ParameterName, 'A file of chart values; repeatable')
            [CompletionResult]::new('--set', '--set', [CompletionResultType]::ParameterName, 'Set chart values, as Helm does')
            [CompletionResult]::new('--set-string', '--set-string', [CompletionResultType]::ParameterName, 'Set chart values that stay strings')
            [CompletionResult]::new('--set-json', '--set-json', [CompletionResultType]::ParameterName, 'Set chart values from JSON')
            [CompletionResult]::new('--set-file', '--set-file', [CompletionResultType]::ParameterName, 'Set chart values to the contents of files')
            [CompletionResult]::new('--set-literal', '--set-literal', [CompletionResultType]::ParameterName, 'Set one chart value to a string, commas and all')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'The release name [default: the chart''s name]')
            [CompletionResult]::new('--helm-version', '--helm-version', [CompletionResultType]::ParameterName, 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]')
            [CompletionResult]::new('--kube-version', '--kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--api-versions', '--api-versions', [CompletionResultType]::ParameterName, 'More API versions for `.Capabilities`; repeatable')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--simulate-mto', '--simulate-mto', [CompletionResultType]::ParameterName, 'Add the Namespaces that Multi Tenant Operator would create for each Tenant')
            [CompletionResult]::new('--skip-schema-validation', '--skip-schema-validation', [CompletionResultType]::ParameterName, 'Do not enforce the chart''s values.schema.json')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'fanout;explain' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--markdown', '--markdown', [CompletionResultType]::ParameterName, 'Print Markdown: without a rule, the whole reference')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;eval' {
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The template itself')
            [CompletionResult]::new('--expression', '--expression', [CompletionResultType]::ParameterName, 'The template itself')
            [CompletionResult]::new('--data', '--data', [CompletionResultType]::ParameterName, 'A YAML or JSON file that is dot [default: an empty map]')
            [CompletionResult]::new('--operator-version', '--operator-version', [CompletionResultType]::ParameterName, 'The template-operator-v2 release to behave as [default: 0.0.8]')
            [CompletionResult]::new('--now', '--now', [CompletionResultType]::ParameterName, 'Pin the clock')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Pin the random functions')
            [CompletionResult]::new('--max-steps', '--max-steps', [CompletionResultType]::ParameterName, 'Steps in one render')
            [CompletionResult]::new('--max-depth', '--max-depth', [CompletionResultType]::ParameterName, 'Nesting of actions, template calls and data')
            [CompletionResult]::new('--max-bytes', '--max-bytes', [CompletionResultType]::ParameterName, 'Bytes that one render holds')
            [CompletionResult]::new('--max-instances', '--max-instances', [CompletionResultType]::ParameterName, 'Instances in one run')
            [CompletionResult]::new('--max-generations', '--max-generations', [CompletionResultType]::ParameterName, 'Generations of children')
            [CompletionResult]::new('--max-rounds', '--max-rounds', [CompletionResultType]::ParameterName, 'Rounds of reconciling')
            [CompletionResult]::new('--max-aliases', '--max-aliases', [CompletionResultType]::ParameterName, 'Nodes that the aliases of one YAML document expand to')
            [CompletionResult]::new('--max-archive-bytes', '--max-archive-bytes', [CompletionResultType]::ParameterName, 'Unpacked bytes of one chart archive')
            [CompletionResult]::new('--max-input-bytes', '--max-input-bytes', [CompletionResultType]::ParameterName, 'Bytes of one input file or stream')
            [CompletionResult]::new('--max-memory', '--max-memory', [CompletionResultType]::ParameterName, 'Bytes that a run holds, besides those for its input files')
            [CompletionResult]::new('--max-schema-steps', '--max-schema-steps', [CompletionResultType]::ParameterName, 'Steps in checking values against one values.schema.json')
            [CompletionResult]::new('--max-cel-steps', '--max-cel-steps', [CompletionResultType]::ParameterName, 'Turns of the loops in one `expr` of a suite')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;schema' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;completions' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;lsp' {
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Settings file [default: the nearest .fanout.yaml]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to colour the output; `auto` honours NO_COLOR [default: auto]')
            [CompletionResult]::new('--stdio', '--stdio', [CompletionResultType]::ParameterName, 'Changes nothing: some editors pass it to every server')
            [CompletionResult]::new('--show-secrets', '--show-secrets', [CompletionResultType]::ParameterName, 'Show Secret data, and values read from Secrets, which are otherwise masked')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'fanout;help' {
            [CompletionResult]::new('render', 'render', [CompletionResultType]::ParameterValue, 'Print the objects that the operator would create')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show each instance as it would be once the operator has settled')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what a change would create, update and delete, and which instances it would break')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the *.fanout.yaml suites of an extension')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a working extension chart, with a sample snapshot and tests')
            [CompletionResult]::new('snapshot', 'snapshot', [CompletionResultType]::ParameterValue, 'Save what an extension reads and owns in a cluster, through your kubectl')
            [CompletionResult]::new('migrate', 'migrate', [CompletionResultType]::ParameterValue, 'Convert v1alpha1 Templates and instances to template-operator-v2, and prove that both render the same')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Say what a lint rule finds and why, or list the rules')
            [CompletionResult]::new('eval', 'eval', [CompletionResultType]::ParameterValue, 'Run one Go template on the operator''s engine, and print its text')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of .fanout.yaml or of a test suite, for an editor')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print the completion script for a shell')
            [CompletionResult]::new('lsp', 'lsp', [CompletionResultType]::ParameterValue, 'Serve an editor: findings, fixes and real values, as you type')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'fanout;help;render' {
            break
        }
        'fanout;help;status' {
            break
        }
        'fanout;help;lint' {
            break
        }
        'fanout;help;diff' {
            break
        }
        'fanout;help;test' {
            break
        }
        'fanout;help;init' {
            break
        }
        'fanout;help;snapshot' {
            break
        }
        'fanout;help;migrate' {
            break
        }
        'fanout;help;explain' {
            break
        }
        'fanout;help;eval' {
            break
        }
        'fanout;help;schema' {
            break
        }
        'fanout;help;completions' {
            break
        }
        'fanout;help;lsp' {
            break
        }
        'fanout;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
