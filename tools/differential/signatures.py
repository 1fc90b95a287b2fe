"""Every function whose result depends on its arguments alone, by the kinds that it takes and gives."""

from typing import NamedTuple


class Signature(NamedTuple):
    """A parameter is a kind from `samples.CONSTANTS` or one of the generator's own.

    `*` after it repeats it. `!` before it means that it is never given another kind: Go could then run out of
    memory, read the clock or tie a cycle.
    """

    name: str
    parameters: list[str]


# result: names: parameters
TABLE = """
string: hello:
string: trim upper lower title untitle nospace initials swapcase snakecase kebabcase regexQuoteMeta: string
string: b64enc b64dec b32enc b32dec sha1sum sha256sum sha512sum adler32sum: string
string: base dir clean ext osBase osDir osClean osExt: string
string: camelcase: !word
string: abbrev trunc wrap: !small string
string: repeat indent nindent: !small string
string: abbrevboth substr: !small !small string
string: wrapWith: !small string string
string: trimall trimAll trimSuffix trimPrefix: string string
string: replace: string string string
string: plural: string string int
string: print println html js urlquery quote squote cat: any*
string: toString toJson toPrettyJson toRawJson mustToJson mustToPrettyJson mustToRawJson typeOf kindOf: any
string: join: string list
string: seq: !small*
string: regexFind mustRegexFind: pattern string
string: regexReplaceAll mustRegexReplaceAll: pattern string replacement
string: regexReplaceAllLiteral mustRegexReplaceAllLiteral: pattern string replacement
string: date: layout !time
string: dateInZone date_in_zone: layout !time zone
string: htmlDate unixEpoch: !time
string: htmlDateInZone: !time zone
string: duration durationRound: duration
string: urlJoin: parsed
string: decryptAES: string string
string: fail: string
int: len: list
int: len atoi: string
int: int: any
number: int64 float64 add1 toDecimal ceil floor: any
number: add addf: number*
number: sub div mod: number number
number: mul max min biggest maxf minf subf mulf divf: number number*
number: add1f: number
number: round: number !small
number: round: number !small float
bool: not empty: any
bool: all any: any*
bool: eq ne deepEqual: any any
bool: eq: int number number*
bool: eq ne lt le gt ge: number number
bool: eq ne lt le gt ge: string string
bool: contains hasPrefix hasSuffix: string string
bool: isAbs osIsAbs: string
bool: typeIs typeIsLike kindIs: type any
bool: has mustHas: any list
bool: hasKey: map key
bool: regexMatch mustRegexMatch: pattern string
bool: semverCompare: !constraint !version
list: list tuple: any*
list: append push mustAppend mustPush prepend mustPrepend: list any
list: rest mustRest initial mustInitial reverse mustReverse uniq mustUniq compact mustCompact: list
list: toStrings sortAlpha: list
list: without mustWithout: list any*
list: slice mustSlice: !unshared !small*
list: concat: list*
list: chunk mustChunk: !small list
list: until: !small
list: untilStep: !small !small !small
list: splitList: string string
list: regexFindAll mustRegexFindAll regexSplit mustRegexSplit: pattern string !small
list: pluck: key map*
map: dict: key any key any
map: dict: any*
map: set: map key !copy
map: unset: map key
map: pick omit: map key*
map: merge mustMerge: map !copied*
map: mergeOverwrite mustMergeOverwrite: map !flat*
any: split: string string
any: splitn: string !small string
parsed: urlParse: url
any: and or coalesce: any any*
any: default: any any*
any: ternary: any any bool
any: index: map key*
any: index: list small
any: index: any any*
any: get: map key
any: dig: key key any map
any: first mustFirst last mustLast: list
any: fromJson mustFromJson: json
any: deepCopy mustDeepCopy: any
any: call: any any*
time: toDate mustToDate: layout date
time: dateModify date_modify mustDateModify must_date_modify: duration !time
"""

# What follows a value of each kind: fields, and methods with their arguments.
MEMBERS = {
    "time": [
        "",
        ".Year",
        ".Month",
        ".Day",
        ".Weekday",
        ".YearDay",
        ".Hour",
        ".Unix",
        ".UnixMilli",
        ".Nanosecond",
        ".IsZero",
        ".UTC",
        ".Local",
        ".Location",
        ".String",
        ".Month.String",
        ".Format {layout}",
        ".AddDate {small} {small} {small}",
        ".Add 90000000000",
        ".Sub {time}",
        ".Before {time}",
        ".After {time}",
        ".Equal {time}",
        ".Compare {time}",
        ".Truncate 3600000000000",
        ".Round 60000000000",
        ".Year {small}",
        ".Format",
        ".Absent",
    ],
    "semver": [
        "",
        ".Major",
        ".Minor",
        ".Patch",
        ".Prerelease",
        ".Metadata",
        ".Original",
        ".String",
        ".IncMajor",
        ".IncMinor",
        ".IncPatch",
        ".IncPatch.Patch",
        ".Compare {semver}",
        ".LessThan {semver}",
        ".GreaterThan {semver}",
        ".Equal {semver}",
        ".Compare {version}",
        ".Absent",
    ],
}


def by_result() -> dict[str, list[Signature]]:
    signatures: dict[str, list[Signature]] = {}
    for line in TABLE.strip().splitlines():
        result, names, parameters = line.split(":")
        signatures.setdefault(result, []).extend(Signature(name, parameters.split()) for name in names.split())
    return signatures


SIGNATURES = by_result()
