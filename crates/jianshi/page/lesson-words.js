// The words of the guided lesson, in English and Chinese.

/** @satisfies {Record<string, [string, string]>} */
export const LESSON_WORDS = {
  lessonTitle: ["Find the secret of a game", "找出一个游戏的必胜秘诀"],
  lessonIntro: [
    "In six short steps you lose to the computer, find the law that it plays by, prove that law, and beat it.",
    "只需六步：先输给电脑，再找出它依据的规律，证明这条规律，最后赢它。",
  ],
  nimLesson: ["Nim", "尼姆博弈"],
  nimIntro: [
    "There are three heaps. Take as many as you like from one of them. Whoever takes the last one wins.",
    "有三堆火柴。每次从其中一堆取走任意多根，取走最后一根的人获胜。",
  ],
  wythoffLesson: ["Wythoff's game", "威佐夫博弈"],
  wythoffIntro: [
    "There are two heaps. Take any number from one, or the same number from both. Whoever takes the last one wins.",
    "有两堆火柴。每次从一堆取走任意多根，或从两堆取走同样多根，取走最后一根的人获胜。",
  ],
  ownLesson: ["A game of your own", "你自己的游戏"],
  ownIntro: [
    "This one says: from a heap of n, take k, where k is 1, 3 or 4. Change it as you like.",
    "下面这条规则的意思是：从 n 根中取走 k 根，k 只能是 1、3 或 4。你可以随意修改。",
  ],
  beginNim: ["Begin with Nim", "从尼姆博弈开始"],
  beginWythoff: ["Begin with Wythoff's game", "从威佐夫博弈开始"],
  beginOwn: ["Begin with these rules", "用这些规则开始"],
  steps: ["Steps of the lesson", "课程的步骤"],
  next: ["Next step", "下一步"],
  anotherLesson: ["Another game", "换一个游戏"],

  lose: ["Play", "试玩"],
  loseTask: ["Try to beat the computer. Play as often as you like.", "试着赢一次电脑。想下几局都可以。"],
  lostAsForetold: [
    "You were given a losing position: whatever you do from it, the computer has an answer. Which other positions lose?",
    "你面对的是一个必败态：无论怎么走，电脑都有办法应对。还有哪些局面是必败态呢？",
  ],
  tabulate: ["Tabulate", "打表"],
  tabulateTask: [
    "A position loses if every move from it leads to a winning one, and wins if some move leads to a losing one. Working up from the smallest gives this table of losing positions. Do you see a pattern?",
    "怎么走都走到必胜态的局面是必败态；能走到某个必败态的局面是必胜态。从最小的局面往上推，就得到下面这张必败态表。看得出规律吗？",
  ],
  rewrite: ["Rewrite", "换进制"],
  rewriteTask: [
    "Writing numbers in tens may hide the pattern. Try the numeral systems above the table, and watch the digits.",
    "十进制可能把规律藏起来了。试试表格上方的各种进制，留意各位数字。",
  ],
  whichSystem: ["Which one?", "该用哪一种？"],
  systemHint: ["jianshi finds a law in {0}.", "jianshi 在{0}下找到了规律。"],
  nimNotice: [
    "In binary the places are worth 1, 2, 4, 8, … Count the ones in each column of a position.",
    "二进制的位值是 1、2、4、8……数一数每个局面的每一列有几个 1。",
  ],
  wythoffNotice: [
    "Here the places are worth 1, 2, 3, 5, 8, … Compare the two numerals of a position, and count the zeros that end the smaller.",
    "这里的位值是 1、2、3、5、8……比较每个局面的两个数，再数一数较小数的末尾有几个 0。",
  ],
  guess: ["Guess", "猜想"],
  guessTask: [
    "When does a position lose? Make a guess, and jianshi will test it on every small position.",
    "局面在什么条件下是必败态？提出一个猜想，jianshi 会用所有小局面来检验它。",
  ],
  ownGuess: ["Your guess, such as n % 3 == 0, in the table's letters", "你的猜想，用表头的字母来写，如 n % 3 == 0"],
  test: ["Test it", "检验"],
  nimSum: ["The largest heap is the other two together.", "最大的一堆等于另外两堆之和。"],
  nimEven: ["The total is even.", "总数是偶数。"],
  nimColumns: ["Every binary column has an even number of ones.", "二进制的每一列都有偶数个 1。"],
  wythoffTwice: ["The larger heap is twice the smaller.", "较大的一堆是较小一堆的两倍。"],
  wythoffRatio: ["The smaller is 1.6 times the difference, rounded down.", "较小的一堆等于两堆之差的 1.6 倍向下取整。"],
  wythoffShift: [
    "In Fibonacci numerals the smaller ends in an even number of zeros, and the larger has one more. (Put another way, the 1.6 should be the golden ratio.)",
    "在斐波那契进制下，较小数末尾有偶数个 0，较大数比它多一个 0。（换句话说，1.6 应当是黄金比。）",
  ],
  proveIt: ["Prove", "证明"],
  proveItTask: [
    "A table cannot speak for large heaps. A proof must show two things for all sizes: no move joins two of your losing positions, and every other position has a move to one. Press Prove. With the claim empty, jianshi finds the law itself.",
    "表格说明不了很大的堆。证明必须对任意规模说明两件事：从你猜的必败态走不到另一个必败态；从其他任何局面都能走到一个必败态。请按“证明”。断言留空时，jianshi 会自己寻找规律。",
  ],
  nowATheorem: ["That is a theorem: it holds for heaps of any size.", "这就是定理了：无论各堆多大，它都成立。"],
  win: ["Win", "取胜"],
  winTask: [
    "Now play again, and at every turn leave the computer a losing position.",
    "再下一局。每一步都把必败态留给电脑。",
  ],
  nimStrategy: [
    "Write the heaps in binary, and make every column even.",
    "把各堆写成二进制，让每一列都有偶数个 1。",
  ],
  wythoffStrategy: [
    "Aim for a pair of your table, in either order. The queen's board can show them.",
    "设法走到表中的某一对数（不计次序）。“皇后”棋盘可以把它们标出来。",
  ],
  wonByLaw: ["You have beaten a computer that makes no mistakes.", "你赢了一台从不出错的电脑。"],
  lostAgain: [
    "One slip is enough to lose. The review shows where it was; undo your moves, or play again.",
    "一步走错就会输。复盘指出了错在哪一步；可以悔棋，也可以再来一局。",
  ],
};
