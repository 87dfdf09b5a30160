// Reads one position a line, and prints who wins: first or second. Numbers may have any size.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

// These names stay apart from those of the standard library, and of a program that they are pasted into.
namespace jianshi {

typedef std::uint64_t Word;

// The place values are U(0) = 1 and U(i + 1) = A*U(i) + B*U(i - 1), with U(-1) = BEFORE.
const int A = 2, B = 0, BEFORE = 0;
// But if the first are listed here, the rest follow by U(n) = C1*U(n - 1) + C2*U(n - 2) + ..., and digits are below A.
const std::vector<std::int64_t> COEFFICIENTS = {}, FIRST = {};

// Starts in state 0. A transition is a state, a letter and the next state.
class Automaton {
    std::vector<Word> accepting;
    std::vector<std::vector<int>> next;

public:
    Automaton(const std::vector<Word>& ends, const std::vector<Word>& transitions) : accepting(ends) {
        for (std::size_t at = 0; at < transitions.size(); at += 3) {
            next.resize(std::max<Word>(next.size(), transitions[at] + 1));
            std::vector<int>& row = next[transitions[at]];
            row.resize(std::max<Word>(row.size(), transitions[at + 1] + 1), -1);
            row[transitions[at + 1]] = static_cast<int>(transitions[at + 2]);
        }
    }

    // The word comes with its last letter first.
    bool accepts(const std::vector<Word>& word) const {
        Word state = 0;
        for (std::size_t place = word.size(); place-- > 0;) {
            if (state >= next.size() || word[place] >= next[state].size()) return false;
            state = next[state][word[place]];
        }
        return std::binary_search(accepting.begin(), accepting.end(), state);
    }
};

// For lines of so many numbers: the legal positions, and the losing ones.
struct Law {
    std::size_t numbers;
    Automaton legal, losing;
};

const std::vector<Law> LAWS = {};

// A number in base 10^9, least significant limb first. Numbers that meet have equal lengths.
typedef std::vector<std::int64_t> Big;
const std::int64_t LIMB = 1000000000;

// Sets x to x + factor*y, which must not be negative.
void add(Big& x, int factor, const Big& y) {
    std::int64_t carry = 0;
    for (std::size_t at = 0; at < x.size(); ++at) {
        std::int64_t sum = x[at] + factor * y[at] + carry;
        x[at] = (sum % LIMB + LIMB) % LIMB;
        carry = (sum - x[at]) / LIMB;
    }
}

bool is_below(const Big& x, const Big& y) {
    return std::lexicographical_compare(x.rbegin(), x.rend(), y.rbegin(), y.rend());
}

// With limbs to spare, for the first place value that is larger.
Big parsed(const std::string& text) {
    Big number(text.size() / 9 + 2);
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::int64_t& limb = number[(text.size() - 1 - at) / 9];
        limb = 10 * limb + (text[at] - '0');
    }
    return number;
}

// Adds the greedy digits of a long number to the word, each times `weight`.
void spell_long(const std::string& text, Word weight, std::vector<Word>& word) {
    Big rest = parsed(text), below(rest.size()), place = below;
    below[0] = BEFORE, place[0] = 1;
    std::size_t length = 0;
    for (; !is_below(rest, place); ++length) {
        if (!B) std::fill(below.begin(), below.end(), 0);
        add(below, A, place);
        below.swap(place);
    }
    word.resize(std::max(word.size(), length));
    while (length-- > 0) {
        place.swap(below);
        if (B) add(below, -A, place);
        for (std::int64_t at = place.size(), carry = 0; !B && at-- > 0; carry %= A) {
            carry = carry * LIMB + place[at];
            below[at] = carry / A;
        }
        for (; !is_below(rest, place); word[length] += weight) add(rest, -1, place);
    }
}

// The same for a number that fits a machine word.
void spell_short(Word rest, Word weight, std::vector<Word>& word) {
    static std::vector<Word> places;
    for (Word below = BEFORE, place = 1, room = places.empty(); room; below = places.back()) {
        places.push_back(place);
        room = place <= (UINT64_MAX - B * below) / A;
        place = A * place + B * below;
    }
    std::size_t length = std::upper_bound(places.begin(), places.end(), rest) - places.begin();
    word.resize(std::max(word.size(), length));
    while (length-- > 0) {
        Word digit = A + B == 2 ? rest >= places[length] : rest / places[length];
        word[length] += digit * weight, rest -= digit * places[length];
    }
}

// The same on the listed places, which are kept for each count of limbs.
void spell_by_places(const std::string& text, Word weight, std::vector<Word>& word) {
    static std::map<std::size_t, std::vector<Big>> known;
    Big rest = parsed(text);
    std::vector<Big>& places = known[rest.size()];
    while (places.empty() || !is_below(rest, places.back())) {
        const std::size_t count = places.size();
        Big place(rest.size());
        if (count < FIRST.size()) place[0] = FIRST[count] % LIMB, place[1] = FIRST[count] / LIMB;
        // The terms that add come first, so that the sum is never negative.
        for (int sign : {1, -1}) {
            for (std::size_t lag = 0; count >= FIRST.size() && lag < COEFFICIENTS.size(); ++lag) {
                if (COEFFICIENTS[lag] * sign > 0) add(place, static_cast<int>(COEFFICIENTS[lag]), places[count - 1 - lag]);
            }
        }
        places.push_back(place);
    }
    std::size_t length = std::upper_bound(places.begin(), places.end(), rest, is_below) - places.begin();
    word.resize(std::max(word.size(), length));
    while (length-- > 0) {
        for (; !is_below(rest, places[length]); word[length] += weight) add(rest, -1, places[length]);
    }
}

// Whether the player to move loses. The numbers are in decimal.
bool loses(const std::vector<std::string>& numbers) {
    std::vector<Word> word;
    Word weight = 1;
    for (const std::string& text : numbers) {
        if (text.find_first_not_of("0123456789") != std::string::npos) throw std::invalid_argument("write each number in plain digits");
        if (!FIRST.empty()) spell_by_places(text, weight, word);
        else if (text.size() < 20) spell_short(std::stoull(text), weight, word);
        else spell_long(text, weight, word);
        weight *= A + B;
    }
    std::string counts;
    for (const Law& law : LAWS) {
        if (law.numbers != numbers.size()) {
            counts += (counts.empty() ? "" : " or ") + std::to_string(law.numbers);
        } else if (law.losing.accepts(word)) {
            return true;
        } else if (law.legal.accepts(word)) {
            return false;
        } else {
            throw std::invalid_argument("there is no such position");
        }
    }
    throw std::invalid_argument("a position has " + counts + " numbers, not " + std::to_string(numbers.size()));
}

}  // namespace jianshi

using jianshi::loses;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const char* gaps = " \t\r,;()[]";
    bool has_begun = false;
    std::string line;
    for (std::uint64_t line_number = 1; std::getline(std::cin, line); ++line_number) {
        std::vector<std::string> numbers;
        std::size_t end = line.compare(0, 3, "\xEF\xBB\xBF") == 0 ? 3 : 0;
        for (std::size_t at; (at = line.find_first_not_of(gaps, end)) != std::string::npos;) {
            end = line.find_first_of(gaps, at);
            numbers.push_back(line.substr(at, end - at));
        }
        if (numbers.empty() || (!has_begun && line.find_first_of("0123456789") == std::string::npos)) continue;
        has_begun = true;
        try {
            std::cout << (loses(numbers) ? "second\n" : "first\n");
        } catch (const std::invalid_argument& error) {
            std::cerr << "error: line " << line_number << ": " << error.what() << "\n";
            return 2;
        }
    }
}
