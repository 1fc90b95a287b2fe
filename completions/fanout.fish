# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_fanout_global_optspecs
    string join \n config= show-secrets color= h/help V/version
end

function __fish_fanout_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_fanout_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_fanout_using_subcommand
    set -l cmd (__fish_fanout_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c fanout -n "__fish_fanout_needs_command" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_needs_command" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_needs_command" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_needs_command" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_needs_command" -s V -l version -d 'Print version'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "render" -d 'Print the objects that the operator would create'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "status" -d 'Show each instance as it would be once the operator has settled'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "lint" -d 'Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "diff" -d 'Show what a change would create, update and delete, and which instances it would break'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "test" -d 'Run the *.fanout.yaml suites of an extension'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "init" -d 'Write a working extension chart, with a sample snapshot and tests'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "snapshot" -d 'Save what an extension reads and owns in a cluster, through your kubectl'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "migrate" -d 'Convert v1alpha1 Templates and instances to template-operator-v2, and prove that both render the same'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "explain" -d 'Say what a lint rule finds and why, or list the rules'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "eval" -d 'Run one Go template on the operator\'s engine, and print its text'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "schema" -d 'Print the JSON Schema of .fanout.yaml or of a test suite, for an editor'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "completions" -d 'Print the completion script for a shell'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "lsp" -d 'Serve an editor: findings, fixes and real values, as you type'
complete -c fanout -n "__fish_fanout_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c fanout -n "__fish_fanout_using_subcommand render" -s o -l output -d 'The format' -r -f -a "yaml\t''
json\t''"
complete -c fanout -n "__fish_fanout_using_subcommand render" -l output-dir -d 'Write one file for each object, and remove those that an earlier run wrote and this one does not' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -l instance -d 'Print only what the instances of this name render themselves; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l kind -d 'Print only objects of this kind; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand render" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand render" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand render" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand render" -s w -l watch -d 'Run again whenever a file that was read changes'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l as-applied -d 'Add the operator\'s ownership labels, annotation and finalizer'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l raw -d 'Print each instance\'s text as the template produced it, before YAML is read'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l inputs-only -d 'Reconcile nothing, and print what the paths themselves install'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand render" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand render" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c fanout -n "__fish_fanout_using_subcommand status" -s o -l output -d 'The format' -r -f -a "tree\t''
yaml\t''
json\t''"
complete -c fanout -n "__fish_fanout_using_subcommand status" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand status" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand status" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand status" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand status" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand status" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand status" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand status" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand status" -s w -l watch -d 'Run again whenever a file that was read changes'
complete -c fanout -n "__fish_fanout_using_subcommand status" -l all -d 'Draw every instance and object of the tree, folding nothing'
complete -c fanout -n "__fish_fanout_using_subcommand status" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand status" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand status" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand status" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s o -l output -d 'The format' -r -f -a "human\t''
concise\t''
json\t''
sarif\t''
github\t''
gitlab\t''
junit\t''"
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l allow -d 'Do not report this rule; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l warn -d 'Report this rule as a warning; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l deny -d 'Report this rule as an error; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-probes -d 'Stop probing after this many changed clusters' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l counterexamples -d 'Write each counterexample there, as a snapshot that reproduces its finding' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l baseline -d 'Count the findings in this file, and report only new ones' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s w -l watch -d 'Run again whenever a file that was read changes'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l strict -d 'Exit with status 1 on warnings too'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l no-probe -d 'Do not look for the objects that would break the extension tomorrow'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l fix -d 'Make the fixes that are proved safe, and report what remains'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l diff -d 'Print the fixes as a patch, and change no file; status 1 if there are any'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l unsafe-fixes -d 'With --fix or --diff: also the fixes that change what is rendered today, or grant more'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l update-baseline -d 'Write today\'s findings to the baseline'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand lint" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s o -l output -d 'The format' -r -f -a "human\t''
json\t''
markdown\t''
html\t''"
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l ignore -d 'Leave a field out, written like `sync.ignoreFields`: `spec.containers[*].image`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l fail-on -d 'Exit with status 1 only for these' -r -f -a "create\t''
update\t''
delete\t''
orphan\t''
failure\t''
installed\t''
none\t''"
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base -d 'Other files or another chart, in place of every PATH; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-ref -d 'The paths, their values files and the chart folders at a git revision' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-values -d 'Other chart values, in place of every `-f`; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-snapshot -d 'Another cluster state, in place of every `-s`; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-operator-version -d 'Another operator release' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-helm-version -d 'Another Helm for the chart in PATH' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l base-kube-version -d 'Another Kubernetes version, to plan an upgrade of the cluster' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l all -d 'Show every name and every line, shortening nothing'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l live -d 'The objects in the snapshot that the operator owns now'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand diff" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand test" -s o -l output -d 'The format' -r -f -a "human\t''
json\t''
junit\t''"
complete -c fanout -n "__fish_fanout_using_subcommand test" -l filter -d 'Run only the cases whose name holds this text; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l min-coverage -d 'Fail when fewer than N percent of the lines, or of the branches, ran' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l lcov -d 'Also write the coverage as an LCOV tracefile' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand test" -l min-mutation-score -d 'Fail when the cases notice fewer than N percent of the edits' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand test" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand test" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand test" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand test" -s w -l watch -d 'Run again whenever a file that was read changes'
complete -c fanout -n "__fish_fanout_using_subcommand test" -s u -l update -d 'Write the goldens that are missing or differ'
complete -c fanout -n "__fish_fanout_using_subcommand test" -l coverage -d 'Show which lines and branches of the templates ran'
complete -c fanout -n "__fish_fanout_using_subcommand test" -l mutate -d 'Break the templates one small edit at a time, and show the edits that no case notices'
complete -c fanout -n "__fish_fanout_using_subcommand test" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand test" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand init" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand init" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand init" -l helm-child -d 'Write two charts, of which the first renders the second for each tenant'
complete -c fanout -n "__fish_fanout_using_subcommand init" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s o -l output -d 'The file to write; one that fanout did not write is never replaced [default: standard output]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l context -d 'The kubeconfig context' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l kubeconfig -d 'The kubeconfig file' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l print -d 'Show the kubectl commands, and run none'
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand snapshot" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l output-dir -d 'The folder for the v2 manifests and their RBAC' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -s s -l snapshot -d 'What the cluster holds already, as `kubectl get -o yaml` prints it; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -s n -l namespace -d 'For the chart\'s release, and for input objects that name no namespace [default: default]' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l chart-dir -d 'Where the charts that `spec.helm` names are; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l schemas -d 'More CRDs to validate against; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l operator-account -d 'The operator\'s ServiceAccount [default: whichever of its usual names the input binds]' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -s f -l values -d 'A file of chart values; repeatable' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l set -d 'Set chart values, as Helm does' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l set-string -d 'Set chart values that stay strings' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l set-json -d 'Set chart values from JSON' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l set-file -d 'Set chart values to the contents of files' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l set-literal -d 'Set one chart value to a string, commas and all' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l release -d 'The release name [default: the chart\'s name]' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l helm-version -d 'The Helm that installs the chart: 3 for 3.19, or 4 for 4.2 [default: 3]' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l kube-version -d 'The Kubernetes version: it decides which APIs are served, and charts and ObjectTemplates see it' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -s a -l api-versions -d 'More API versions for `.Capabilities`; repeatable' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l simulate-mto -d 'Add the Namespaces that Multi Tenant Operator would create for each Tenant'
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l skip-schema-validation -d 'Do not enforce the chart\'s values.schema.json'
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand migrate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c fanout -n "__fish_fanout_using_subcommand explain" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand explain" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand explain" -l markdown -d 'Print Markdown: without a rule, the whole reference'
complete -c fanout -n "__fish_fanout_using_subcommand explain" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand explain" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand eval" -s e -l expression -d 'The template itself' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l data -d 'A YAML or JSON file that is dot [default: an empty map]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l operator-version -d 'The template-operator-v2 release to behave as [default: 0.0.8]' -r -f -a "0.0.5\t''
0.0.6\t''
0.0.7\t''
0.0.8\t''
main\t''"
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l now -d 'Pin the clock' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l seed -d 'Pin the random functions' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-steps -d 'Steps in one render' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-depth -d 'Nesting of actions, template calls and data' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-bytes -d 'Bytes that one render holds' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-instances -d 'Instances in one run' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-generations -d 'Generations of children' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-rounds -d 'Rounds of reconciling' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-aliases -d 'Nodes that the aliases of one YAML document expand to' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-archive-bytes -d 'Unpacked bytes of one chart archive' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-input-bytes -d 'Bytes of one input file or stream' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-memory -d 'Bytes that a run holds, besides those for its input files' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-schema-steps -d 'Steps in checking values against one values.schema.json' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l max-cel-steps -d 'Turns of the loops in one `expr` of a suite' -r
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand eval" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand eval" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand schema" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand schema" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand schema" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand schema" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand completions" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand completions" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand completions" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand completions" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand lsp" -l config -d 'Settings file [default: the nearest .fanout.yaml]' -r -F
complete -c fanout -n "__fish_fanout_using_subcommand lsp" -l color -d 'When to colour the output; `auto` honours NO_COLOR [default: auto]' -r -f -a "auto\t''
always\t''
never\t''"
complete -c fanout -n "__fish_fanout_using_subcommand lsp" -l stdio -d 'Changes nothing: some editors pass it to every server'
complete -c fanout -n "__fish_fanout_using_subcommand lsp" -l show-secrets -d 'Show Secret data, and values read from Secrets, which are otherwise masked'
complete -c fanout -n "__fish_fanout_using_subcommand lsp" -s h -l help -d 'Print help'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "render" -d 'Print the objects that the operator would create'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "status" -d 'Show each instance as it would be once the operator has settled'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "lint" -d 'Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "diff" -d 'Show what a change would create, update and delete, and which instances it would break'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "test" -d 'Run the *.fanout.yaml suites of an extension'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "init" -d 'Write a working extension chart, with a sample snapshot and tests'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "snapshot" -d 'Save what an extension reads and owns in a cluster, through your kubectl'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "migrate" -d 'Convert v1alpha1 Templates and instances to template-operator-v2, and prove that both render the same'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "explain" -d 'Say what a lint rule finds and why, or list the rules'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "eval" -d 'Run one Go template on the operator\'s engine, and print its text'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "schema" -d 'Print the JSON Schema of .fanout.yaml or of a test suite, for an editor'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "completions" -d 'Print the completion script for a shell'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "lsp" -d 'Serve an editor: findings, fixes and real values, as you type'
complete -c fanout -n "__fish_fanout_using_subcommand help; and not __fish_seen_subcommand_from render status lint diff test init snapshot migrate explain eval schema completions lsp help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
