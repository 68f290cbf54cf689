// The ways into the C that the compiler's library and the rarer operations use.
#include "compiled/macros.h"

passOn jsAppendAll, appendAll
passOn jsAppendRest, appendRest
passOn jsAppendRange, appendRange
passOn jsAppendHoles, appendHoles
passOn jsSplice, spliceArray
passOn jsFill, fillArray
passOn jsOpenTyped, openTyped
passOn jsSetBits, setBits
passOn jsTypedFill, typedFill
passOn jsFindElement, findElement
passOn jsTypedSlice, typedSlice
passOn jsTypedPart, typedPart
passOn jsTypedCopy, typedCopy

passOn jsAsciiSlice, asciiSlice
passOn jsAsciiBytes, asciiBytes
passOn jsAsciiCase, asciiCase
passOn jsJoinAll, joinAll

passOn jsNewCollection, newCollection
passOn jsSetEntry, setEntry
passOn jsDeleteEntry, deleteEntry
passOn jsKeysOf, keysOf

passOn jsUnsignedRemainder, unsignedRemainder
passOn jsHas, hasKey
passOn jsStillHas, stillHas
passOn jsDelete, deleteKey
passOn jsOwnKeys, plainKeys
passOn jsKeysToVisit, keysToVisit
passOn jsCopyProperties, copyProperties
passOn jsDefine, define
passOn jsToKey, toKey
passOn jsSetGlobal, setGlobal
passOn jsClosure, newClosure

helper jsArray
  mov r2, sp
  inC newArray

trampoline
