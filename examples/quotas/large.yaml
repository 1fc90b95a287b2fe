# Values to try with `fanout diff -f large.yaml --base-values chart/values.yaml`.
defaultSize: large
