class_name Palette
## The colours that scripts draw with. theme.tres and the art use the same ones.

const TEXT := Color("e6ebff")
const MUTED := Color("93a0c8")
const GOOD := Color("5eead4")
const WARNING := Color("fbbf24")
const BAD := Color("fb7185")
const PANEL := Color("1a2139")
