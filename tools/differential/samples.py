"""The data that generated templates read, and the constants of each kind that they are made of."""

import json
from typing import TypeAlias

Json: TypeAlias = "None | bool | int | float | str | list[Json] | dict[str, Json]"

DATA: dict[str, Json] = {
    "name": "team-a",
    "blank": "",
    "prose": "Héllo, wörld:  a_b-cD\tline\nnext 世界",
    "count": 3,
    "zero": 0,
    "large": 9007199254740993,
    "ratio": 2.5,
    "million": 2500000.0,
    "yes": True,
    "off": False,
    "null": None,
    "words": ["b", "a", "", "b"],
    "mixed": [1, "two", 3.5, None, True, [4], {"a": 5}],
    "none": [],
    "labels": {"a": "x", "b": "", "app.io/name": "web"},
    "spec": {"a": 1, "b": {"a": None, "c": [1, 2]}, "c": "text", "Z": False},
    "bare": {},
}

# For each kind, the fields of DATA that have it.
FIELDS: dict[str, list[str]] = {
    "string": [".name", ".blank", ".prose", ".labels.a", ".spec.c"],
    "number": [".count", ".zero", ".large", ".ratio", ".million", ".spec.a"],
    "bool": [".yes", ".off", ".spec.Z"],
    "list": [".words", ".mixed", ".none", ".spec.b.c"],
    "map": [".labels", ".spec", ".bare", ".spec.b"],
    "nil": [".null", ".absent", ".spec.b.a", ".spec.absent", ".null.a", ".absent.a", ".name.a", ".words.a"],
}


def quoted(*texts: str) -> list[str]:
    return [json.dumps(text, ensure_ascii=False) for text in texts]


CONSTANTS: dict[str, list[str]] = {
    "string": quoted(
        "", " ", "a", "b", "ab", "abc abc", "Hello World", "  padded\t\n", "a,b,,c", ",", "-", "one\ntwo\n",
        "héllo wörld", "世界", "ǅß İı", "🙂", "<a href='x'>&\"=</a>", "HTTPServer2go_fast-now", "it's", "50%", "12",
        "-7", "0x1F", "1.50", "1e3", "true", "0644", "YWJj", "MFRGG===", "a/b/../c.tar.gz", "/", "\u2028\u00a0\u00ad",
        "the quick brown fox jumps over the lazy dog",
    ) + ["`raw\\n`", "`two\nlines`", r'"\xff\xc3"', r'"\x00\a\x7f"', r'"\u00e9\U0001F600\101"'],
    "int": [
        "0", "1", "2", "3", "-1", "-5", "7", "10", "65", "255", "0x1F", "0o17", "017", "0b101", "1_000", "+4", "'a'",
        "'é'", r"'\n'", "1000000", "9223372036854775807", "-9223372036854775808", "0x10FFFF", "0xD800",
    ],
    "small": ["0", "1", "2", "3", "4", "5", "8", "-1", "-2"],
    "float": ["0.0", "-0.0", "1.0", "0.5", "1.5", "2.5", "-3.75", ".1", "1e3", "1e6", "123456.789", "1e21", "1e-5",
              "0.000123", "0x1.8p1", "1_0.2_5", "999999.5", "5e-324", "1.7976931348623157e308", "-0x1e"],
    "odd": ["1i", "1+2i", "-1.5e3-0.5i", "2+0i", "18446744073709551615", "nil"],
    "bool": ["true", "false"],
    "list": ["list", "(list 1 2 3)", '(list "b" "a")', "(list nil)", '(list 1 1.0 "1" 1)', "(list (list 1) (dict))"],
    "map": ["dict", '(dict "a" 1)', '(dict "b" "" "a" nil)', '(dict "b" (dict "c" 0 "d" (list)))'],
    "key": quoted("a", "b", "c", "Z", "", "app.io/name", "_0", "absent"),
    "word": quoted("http_server", "no_https", "a", "", "one two", "kebab-case-name"),
    "pattern": quoted(
        "a", "", "^a.*c$", "[a-c]+", r"\w+", r"\s*", r"\d{1,2}", r"(\w)(\w)?", "(?i)hello|WORLD", "b*?", r"\b", "(?m)^",
        r"(?P<first>.)", r"\pL", "[[:upper:]]", "[^a]", "(?s).", "$", r"\Qa.b\E", "(", "a**", r"\1", "[b-a]", "a{2,1}",
    ),
    "replacement": quoted("", "x", "$1", "${1}x", "$1x", "$first", "$$", "[$0]", "$", "${2}${1}"),
    "json": quoted(
        "{}", "[]", "null", "1", "1e3", '"s"', '{"b":[1,2.5,null],"a":{"c":true}}', "[1,]", "{", "", " true ",
        '{"a":1,"a":2}', '"\\ud800\\u00e9"', "12345678901234567890", "1e999", "[1] x", "{'a':1}", "01",
    ),
    "type": quoted(
        "string", "int", "int64", "float64", "bool", "map", "slice", "invalid", "[]interface {}", "[]string",
    ),
    "layout": quoted(
        "2006-01-02", "2006-01-02T15:04:05Z07:00", "Mon Jan _2 03:04:05.000 PM MST 06", "Monday, January 2 002 -0700",
        "1/2 3:4:5pm .999 -07 Z0700", "15:04", "", "plain",
    ),
    "date": quoted(
        "2024-02-29", "2023-02-29", "2024-02-29T23:59:58.1234+05:30", "1999-12-31T00:00:00Z", "09:05", "x", "",
    ),
    "time": [
        '(toDate "2006-01-02" "2024-02-29")', '(toDate "2006-01-02T15:04:05Z07:00" "2021-11-07T05:30:01.25-04:00")',
        '(toDate "2006-01-02 15:04" "1969-12-31 23:59")',
    ],
    "zone": quoted("UTC", "Local", "", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "Nowhere/City"),
    "duration": quoted("1h", "-1.5h", "2h45m10s", "300ms", "0", "8760h", "95", "1d", "", "1us", "2400h"),
    "version": quoted("1.2.3", "v1.2", "1", "2.0.0-rc.1", "0.1.0+build.5", "1.10.0", "0.0.3"),
    "constraint": quoted(
        ">=1.2", "^1", "~1.2.0", "1.x", "<2.0.0-0", ">1, <3 || 0.1.0", "!=1.2.3-0", "1.0 - 1.5", "*", "=1",
    ),
    "url": quoted(
        "https://user:p%40ss@example.com:8443/a%20b/?q=1&r=é#top", "example.com/path", "mailto:a@example.com", "",
        "//[::1]:80", "http://a b", "%zz", "oci://example.com/../x", ":", "?q",
    ),
}

TEXTS = ["a", " ", "\n", "  x: y\n  ", "é ", "}}", "{ ", "-", "\t\r\n"]

# What is put into a sound template to break it, and what token soup is made of.
FRAGMENTS = [
    "{{", "}}", "{{- ", " -}}", "{{-", "/*", "*/", "(", ")", "|", ".", "$",
    "$a", ":=", "=", ",", ":", '"', "`", "'", "\\",
    " ", " ", "\n", "-", "+", "_", "e", "x", "i", "0", "é", "€", "\x01", "[", "}", "nil", ".a", "if ", "else", "end",
    "range ", "with ", "define ", "block ", "template ", "break", "continue", "{{end}}", "{{else}}", '"t"', "print ",
]
