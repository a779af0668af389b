// Finds a name whatever the order of its words, and however it is typed without its accents.

// Letters that Unicode does not take apart into a plain one and a mark.
const plainLetters = {
  ø: "o", ł: "l", ß: "ss", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h", ŧ: "t", ŋ: "n", ə: "e", ς: "σ",
};
// As passports write them: Mueller, Bjoern, Aase, Djokovic.
const spelledOut = {ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj"};

const respelled = (text, spellings) => text.replace(/[^]/gu, (letter) => spellings[letter] ?? letter);
const folded = (text) => respelled(
    text.replace(/['`´‘’ʻʼ]/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, ""), plainLetters);

// Gives a test of whether a text has every word of `query`.
function matcherOf(query) {
  const words = folded(query).split(/[\s\p{P}]+/u);
  return (text) => {
    const spellings = `${folded(text)} ${folded(respelled(text.normalize("NFC").toLowerCase(), spelledOut))}`;
    return words.every((word) => spellings.includes(word));
  };
}

