// Reads a number as people type it. A text that could be something else is not read at all.
// No pattern may look behind, since that is a syntax error before Safari 16.4.

// Only known units are dropped, because another word may change the number, as in "3 million".
const UNIT = [
  "(step|iteration|epoch|update|batch|pass|fold|fit|model|run|time|row|column|feature|weight)(e?s)?",
  "(parameter|coefficient|term|point|sample|example|observation|value|error|unit|degree|mark)s?",
  "(wine|bottle|rating|student|house|apartment|flat|room|car|dollar|euro|pound|cent)s?",
  "(second|minute|hour|day|week|month|year|mile|(kilo|centi|milli)?(gram|met(re|er)|lit(re|er)))s?",
  "(training|test|validation|rating|quality|standard|square) (?=[a-z])|deviations?|people|yuan|rmb",
  "[km]?g|[kcm]m|ml|d?m\\^?[23]|°[cf]?|ppm|kwh|mpg|sec|min|usd|eur|gbp|\\p{Sc}",
  "小时|分钟|美元|欧元|英镑|平方米|公里|千米|千克|毫克|迭代|更新|样本|参数|权重|特征|模型|单位|标准差",
  "[个步次轮批折行列项倍元块人瓶款酒度秒天年米克升]|分$",
].join("|");
const UNITS = new RegExp(`^(?:${UNIT})(?:${UNIT}| |per |每|/l?|squared|\\^2)*$`, "iu");
const NAME = /^(?:[\p{L}∂∇][\p{L}\p{M}\d_^ ()[\]/∂'′*]*[=≈:]|[=≈]|(?:the )?answer is|答案[是为])/iu;
const ROUGHLY = /^\s*(?:about|approximately|roughly|~|大?约(?:为|等于)?)/i;
const POWER_OF_TEN = /(?:\s*[x×*·⋅]\s*|^([-+]?))10\s*(?:\^|\*\*)\s*(?:\(([-+]?\d+)\)|([-+]?\d+))$/i;

/** Returns the text in plain characters, without a name, a unit or a final stop. @param {string} text */
function numeralIn(text) {
  const plain = text
    // Normalising alone would turn 1½ into 11⁄2, and 2² into 22.
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[₀-₉]+/g, "_$&")
    .normalize("NFKC")
    .replace(/[−‐–—负]/g, "-")
    .replace(/。/g, ".")
    .replace(/[⁄÷]/g, "/")
    .replace(/\s+/g, " ")
    .replace(/^ |[ .]+$/g, "")
    .replace(NAME, "")
    .replace(ROUGHLY, "")
    .replace(/^ ?([-+]?) ?(?:\p{Sc} ?)?/u, "$1")
    .replace(/^([-+]?0)·/, "$1.")
    .replace(/per ?cent$/i, "%");
  const [, numeral, rest] =
    /^(.*?[\d%)]) ?([\p{L}\p{Sc}°](?:\D|\^\d|m[23])*|m[23])$/u.exec(plain) ?? [];
  return (rest && UNITS.test(rest) ? numeral : plain).replace(
    POWER_OF_TEN,
    (_, sign, inBrackets, bare) => `${sign === undefined ? "" : `${sign}1`}e${inBrackets ?? bare}`,
  );
}

/** Returns every number that the text could mean: 1,250 is one of two. @param {string} text */
export function readings(text) {
  const numeral = numeralIn(text);
  const mixed = /^(-?)(\d+) ([1-9]\d*)\/(\d+)$/.exec(numeral);
  if (mixed && +mixed[3] < +mixed[4])
    return [(mixed[1] ? -1 : 1) * (+mixed[2] + +mixed[3] / +mixed[4])];
  if (/\/.*e/i.test(numeral)) return []; // in 1/2×10³, the power may be above or below the line
  const [above, below, ...more] = numeral.replace(/ ?%$/, "/100").split("/").map(decimals);
  const values = below ? above.flatMap((top) => below.map((bottom) => top / bottom)) : above;
  return more.length ? [] : values.filter(Number.isFinite);
}

/** @param {string} text */
function decimals(text) {
  const trimmed = text.trim();
  const spellings = [trimmed.replace(",", ".")];
  if (/^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(trimmed))
    spellings.push(trimmed.replace(/[, ]/g, ""));
  return spellings.filter((each) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(each)).map(Number);
}

/**
 * Returns whether the text is `value`, rounded to as many decimal places as the text has.
 * A single digit does not count, since it often agrees by chance.
 * @param {string} text @param {number} value
 */
export function isRoundingOf(text, value) {
  const [numeral, whole, places = ""] = /^[-+]?(\d*)(?:[.,](\d+))?$/.exec(numeralIn(text)) ?? [];
  if (!numeral || Number(whole + places) < 10) return false;
  return Math.abs(Number(numeral.replace(",", ".")) - value) <= 0.5 / 10 ** places.length + 1e-12;
}
