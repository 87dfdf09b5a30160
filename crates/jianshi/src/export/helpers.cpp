// What exported programs may call. Each paragraph defines one name, and a program gets those that it uses.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>
typedef long long Int;
typedef std::vector<Int> List;
typedef std::vector<List> Lists;
extern const Int LIMIT;
[[noreturn]] void fail(const char* message);

// Thrown where the rules have no value, as in a division by 0.
struct Void {};

template <class Test> bool passes(Test test) {
    try {
        return test();
    } catch (const Void&) {
        return false;
    }
}

template <class Members> Int len(const Members& members) { return members.size(); }

Int natural(Int x) { return x < 0 ? throw Void() : x; }

Int absolute(Int x) { return x < 0 ? -x : x; }

Int times(Int x, Int y) {
    Int product = 0;
    if (__builtin_mul_overflow(x, y, &product) || product > LIMIT || product < -LIMIT) fail("a number is too large");
    return product;
}

// Rounds down.
Int divide(Int x, Int y) { return y == 0 ? throw Void() : x / y - (x % y != 0 && (x < 0) != (y < 0)); }

Int modulo(Int x, Int y) { return x - y * divide(x, y); }

Int raised(Int x, Int exponent) {
    if (exponent == 0) return 1;
    const Int root = raised(x, exponent / 2);
    return times(times(root, root), exponent % 2 == 1 ? x : 1);
}

Int shifted_left(Int x, Int places) { return x == 0 ? 0 : times(x, raised(2, places)); }

Int shifted_right(Int x, Int places) { return places >= Int(8 * sizeof(Int) - 1) ? 0 : x >> int(places); }

Int gcd(Int x, Int y) { return y == 0 ? absolute(x) : gcd(y, x % y); }

// The estimate is only a start, and the answer is exact.
Int isqrt(Int x) {
    Int root = static_cast<long long>(std::sqrt(static_cast<long double>(natural(x))));
    while (root * root > x) --root;
    while ((root + 1) * (root + 1) <= x) ++root;
    return root;
}

bool is_square(Int x) { return x >= 0 && isqrt(x) * isqrt(x) == x; }

// floor(x * sqrt(radicand))
Int floor_sqrt(Int x, Int radicand) {
    const Int square = times(times(x, x), natural(radicand));
    return x >= 0 ? isqrt(square) : -isqrt(square) - !is_square(square);
}

// floor(x * phi), where phi is (1 + sqrt(5)) / 2
Int floor_phi(Int x) { return divide(x + floor_sqrt(x, 5), 2); }

bool is_fibonacci(Int x) {
    Int before = 1, term = 0;
    while (term < x) std::swap(before += term, term);
    return term == x;
}

bool is_power(Int x, Int base) {
    Int rest = x;
    while (absolute(base) > 1 && rest != 0 && rest % base == 0) rest /= base;
    return x >= 0 && (rest == 1 || x == base);
}

Int popcount(Int x) {
    Int count = 0;
    for (x = natural(x); x > 0; x &= x - 1) ++count;
    return count;
}

Int valuation(Int x, Int base) {
    if (x < 1 || base < 2) throw Void();
    Int count = 0;
    for (; x % base == 0; x /= base) ++count;
    return count;
}

Int ilog(Int x, Int base) {
    if (x < 1 || base < 2) throw Void();
    Int count = 0;
    for (; x >= base; x = base == 2 ? x >> 1 : x / base) ++count;
    return count;
}

List digits(Int x, Int base) {
    if (x < 0 || base < 2) throw Void();
    List found{x % base};
    while ((x /= base) > 0) found.push_back(x % base);
    return List(found.rbegin(), found.rend());
}

unsigned long long times_modulo(unsigned long long x, unsigned long long y, unsigned long long modulus) {
    __extension__ typedef unsigned __int128 Wide;
    return modulus >> 32 == 0 ? x * y % modulus : static_cast<unsigned long long>(Wide(x) * y % modulus);
}

// The test of Miller and Rabin. These bases decide every number below 2^64, and the first five those below 2^40.
bool is_prime(Int x) {
    if (x >> 62 > 1) fail("a number is too large to factorise");
    if (x < 2) return false;
    const unsigned long long number = x;
    const int twos = __builtin_ctzll(number - 1);
    for (unsigned long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (number % base == 0) return number == base;
        if (base > 11 && number >> 40 == 0) break;
        unsigned long long power = 1;
        for (unsigned long long odd = (number - 1) >> twos; odd > 0; odd /= 2) {
            if (odd % 2 == 1) power = times_modulo(power, base, number);
            base = times_modulo(base, base, number);
        }
        bool is_fine = power == 1;
        for (int turn = 0; turn < twos && !is_fine; ++turn) {
            is_fine = power == number - 1;
            power = times_modulo(power, power, number);
        }
        if (!is_fine) return false;
    }
    return true;
}

// A proper divisor of an odd composite number, by Pollard's method.
unsigned long long some_divisor(unsigned long long number) {
    for (unsigned long long shift = 1;; ++shift) {
        const auto next = [&](unsigned long long x) { return (times_modulo(x, x, number) + shift) % number; };
        unsigned long long slow = 2, fast = 2, common = 1;
        // One gcd serves many steps, unless that has overshot before.
        for (const int stride = shift == 1 ? 32 : 1; common == 1;) {
            for (int step = 0; step < stride; ++step) {
                slow = next(slow);
                fast = next(next(fast));
                common = times_modulo(common, std::max(slow, fast) - std::min(slow, fast), number);
            }
            common = static_cast<unsigned long long>(gcd(common, number));
        }
        if (common != number) return common;
    }
}

List ascending(List members) {
    std::sort(members.begin(), members.end());
    return members;
}

List factors(Int x) {
    if (x < 1) throw Void();
    if (x >> 62 > 1) fail("a number is too large to factorise");
    unsigned long long rest = x;
    List found;
    for (unsigned long long prime = 2; prime < 256; prime += 1 + prime % 2) {
        for (; rest % prime == 0; rest /= prime) found.push_back(prime);
    }
    for (List waiting(rest > 1, rest); !waiting.empty();) {
        const unsigned long long number = waiting.back();
        waiting.pop_back();
        const unsigned long long divisor = is_prime(number) ? number : some_divisor(number);
        if (divisor == number) found.push_back(number);
        else waiting.insert(waiting.end(), {Int(divisor), Int(number / divisor)});
    }
    return ascending(found);
}

Int omega(Int x) {
    List primes = factors(x);
    return std::unique(primes.begin(), primes.end()) - primes.begin();
}

List divisors(Int x) {
    List found{1};
    std::size_t fresh = 0;
    Int previous = 1;
    for (Int prime : factors(x)) {
        const std::size_t end = found.size();
        for (std::size_t at = prime == previous ? fresh : 0; at < end; ++at) found.push_back(found[at] * prime);
        fresh = end;
        previous = prime;
    }
    return ascending(found);
}

template <class Members> Members backwards(const Members& members) { return Members(members.rbegin(), members.rend()); }

// Both ends belong to it.
List span(Int low, Int high) {
    List members;
    for (; low <= high; ++low) members.push_back(low);
    return members;
}

// A negative index counts from the end.
template <class Members> typename Members::value_type member(const Members& members, Int index) {
    if (index < -len(members) || index >= len(members)) throw Void();
    return members[index < 0 ? index + len(members) : index];
}

template <class Members> bool contains(const Members& members, const typename Members::value_type& wanted) {
    return std::find(members.begin(), members.end(), wanted) != members.end();
}

template <class Members> Members joined(const std::vector<Members>& lists) {
    Members all;
    for (const Members& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

template <class Result, class Members, class Change> std::vector<Result> mapped(const Members& members, Change change) {
    std::vector<Result> results(members.size());
    std::transform(members.begin(), members.end(), results.begin(), change);
    return results;
}

template <class Members, class Test> Members filtered(const Members& members, Test test) {
    Members kept;
    for (const auto& each : members) {
        if (test(each)) kept.push_back(each);
    }
    return kept;
}

template <class Members, class Test> bool every(const Members& members, Test test) {
    return std::all_of(members.begin(), members.end(), test);
}

Int sum_of(const List& members) {
    Int total = 0;
    for (Int each : members) {
        if (absolute(total += each) > LIMIT) fail("a number is too large");
    }
    return total;
}

Int product_of(const List& members) {
    Int total = !contains(members, 0);
    for (Int each : members) total = times(total, each);
    return total;
}

Int gcd_of(const List& members) {
    Int total = 0;
    for (Int each : members) total = gcd(total, each);
    return total;
}

Int xor_of(const List& members) {
    Int total = 0;
    for (Int each : members) total ^= natural(each);
    return total;
}

Int min_of(const List& list) { return list.empty() ? throw Void() : *std::min_element(list.begin(), list.end()); }

Int max_of(const List& list) { return list.empty() ? throw Void() : *std::max_element(list.begin(), list.end()); }

// Every list from all zeros to these tops.
Lists upto(const List& tops) {
    Lists lists(1);
    for (Int top : tops) {
        Lists longer;
        for (const List& list : lists) {
            for (Int last = 0; last <= top; ++last) longer.push_back(joined<List>({list, List{last}}));
        }
        lists.swap(longer);
    }
    return lists;
}

// The first member of a row and the others, if it has one.
std::vector<std::pair<Int, List>> heads(const List& row) {
    if (row.empty()) return {};
    return {std::make_pair(row[0], List(row.begin() + 1, row.end()))};
}

// Each way to cut a row in two.
std::vector<std::pair<List, List>> prefixes(const List& row) {
    std::vector<std::pair<List, List>> ways;
    for (std::size_t at = 0; at <= row.size(); ++at) {
        ways.emplace_back(List(row.begin(), row.begin() + at), List(row.begin() + at, row.end()));
    }
    return ways;
}

// Each number of a bag, with the others.
std::vector<std::pair<Int, List>> picks(const List& bag) {
    std::vector<std::pair<Int, List>> ways;
    for (std::size_t at = 0; at < bag.size(); ++at) {
        if (at > 0 && bag[at] == bag[at - 1]) continue;
        ways.emplace_back(bag[at], bag);
        ways.back().second.erase(ways.back().second.begin() + at);
    }
    return ways;
}

// Each way to take some numbers from a bag, with those that are left.
std::vector<std::pair<List, List>> selections(const List& bag) {
    std::vector<std::pair<List, List>> ways(1);
    for (Int each : bag) {
        for (std::size_t at = ways.size(); at-- > 0;) {
            // Of equal numbers, those that are taken come first.
            if (ways[at].second.empty() || ways[at].second.back() != each) {
                ways.push_back(ways[at]);
                ways.back().first.push_back(each);
            }
            ways[at].second.push_back(each);
        }
    }
    return ways;
}

// The least term of a heap that is written greedily in the basis of Fibonacci Nim. In that, a term is followed by its
// sum with the least term whose product with the factor reaches it.
Int least_term(Int heap, Int factor) {
    static List basis;
    static Int known_factor;
    static std::size_t added;
    if (basis.empty() || factor != known_factor) basis.assign(1, 1), known_factor = factor, added = 0;
    while (basis.back() < heap) {
        while (times(basis[added], factor) < basis.back()) ++added;
        basis.push_back(basis.back() + basis[added]);
    }
    Int term = 0;
    for (; heap > 0; heap -= term) term = *--std::upper_bound(basis.begin(), basis.end(), heap);
    return term;
}
