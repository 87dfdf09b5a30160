//! Rows under a header are read right, or the cause is named.

use crate::run::{Ran, run, split};

fn values(input: &str) -> Ran {
    run(&split("batch nim --print grundy"), input.as_bytes())
}

#[test]
fn rows_are_read_by_their_header() {
    for (input, expected) in [
        ("\"a, 1\",\"b\"\n1,2\n", "3"),
        ("a,b\n1,200\n\"1,200\",1\n2, \"1,200\"\n2^70,2^70\n", "201 1201 1202 0"),
        ("a;b\r\n1;2\r\n3,0;4,00\r\n1,000,000;0\r\n", "3 7 1000000"),
        ("size, cm\tb\n1\t2\n\"1,200\"\t0\n", "3 1200"),
        (",a,,b,\n,1,,2,\n", "3"),
        ("Results,,\n,,\na,b,c\n1,2,4\na,b,c\n1,2,3\n", "7 0"),
        ("Results,,\n1,2,4\n1,2,\n", "7 3"),
        ("sep=;\n1;2;4\n", "7"),
        ("(a, b)\n(1, 2)\n4 1\n", "3 5"),
        ("\"a\",\"b\"\n\"1\",\"2\"\n\"4\",1\n\"1,200\",\"1\"\n", "3 5 1201"),
        ("row,column\n1,2\n", "3"),
        ("heap #1,heap #2 # both\n1,2 # three\n", "3"),
        // None of these fixes the width.
        ("heaps\n1,2,4\n1 2\n5\n", "7 3 5"),
        ("My positions\t\n1 2 4\n1;2\n", "7 3"),
        ("\"Nim, in March\"\n1 2 4\n1,2\n", "7 3"),
        ("# a,b\n1,2,4\n", "7"),
        ("#\tsome heaps\n1 2 4\n", "7"),
    ] {
        let ran = values(input);
        assert_eq!((ran.status, &*ran.out.trim().replace('\n', " "), &*ran.err), (0, expected, ""), "{input}");
    }
}

#[test]
fn what_is_left_out_or_may_be_misread_gets_one_note() {
    for (input, expected, note) in [
        ("id,a,b\n1,3,3\n2,3,3\n", "0 0", "'id' are taken for row numbers"),
        ("序号，甲，乙\n1，3，3\n", "0", "'序号'"),
        ("a\tb\tNo.\n3\t3\t1\n3\t3\t2\n", "0 0", "'No.'"),
        ("#,a,b\n1,3,3\n", "0", "'#'"),
        ("Row;a;b\nA1;3;3\n", "0", "'Row'"),
        ("ID,heaps\n1,3 4 5\n2,\"(1, 2)\"\n", "2 3", "'ID'"),
        ("id,\"first\nheap\",b\n1,3,3\n", "0", "'id'"),
        ("id,a,b\nunit,stones,stones\n1,3,3\n", "0", "'id'"),
        ("a,b\n4,\n5\n", "4 5", "line 2: the row has a number in only 1 of 2 columns"),
        ("1,2\n3,100\n3,100\n", "3 103 103", "line 2: '3,100' is read as 2 numbers"),
        ("1;1\n1,5;1,5\n1,5;1,5\n", "0 0 0", "line 2: '1,5' is read as two numbers"),
    ] {
        let ran = values(input);
        assert_eq!((ran.status, &*ran.out.trim().replace('\n', " ")), (0, expected), "{input}: {}", ran.err);
        assert!(ran.err.contains(note) && ran.err.lines().count() == 1, "{input}: {}", ran.err);
    }
}

#[test]
fn a_row_that_does_not_fit_its_header_is_refused() {
    for (header, row, cause) in [
        ("a,b", "1,200,1200", "3 cells, but the header 'a,b' has 2 names"),
        ("a,b,", "1,200,1200", "column 3 unnamed"),
        ("a;b", "1,5;1,5", "decimal comma"),
        ("a;b", "1,5", "decimal comma"),
        ("a\tb", "1,200\t5", "write 1200"),
        ("a,b", "\"1,5\",2", "decimal comma"),
        ("a,b,c", "1,000,5", "write 1000"),
        ("a,b", "1 200", "write 1200"),
        ("a,b", "1 2 3", "not one number"),
        ("a,b", "1;2", "not one number"),
        ("a,b,c", "1,,3", "column 2: the number under 'b' is missing"),
        ("a,b", "1,x", "column 2: 'x' is not a number"),
        ("a,b", "1,####", "column 2"),
    ] {
        // The first row goes to the full reader, and later ones to the scan first.
        let good = header.replace(char::is_alphabetic, "7");
        for (input, line) in [(format!("{header}\n{row}\n"), 2), (format!("{header}\n{good}\n{row}\n"), 3)] {
            let ran = values(&input);
            assert_eq!((ran.status, ran.out.lines().count()), (2, line - 2), "{input}");
            assert!(ran.err.contains(cause) && ran.err.contains(&format!("line {line}: ")), "{input}: {}", ran.err);
        }
    }
    for input in ["id,a\n1,\n", "id,no\n1,2\n", "id,a\n1,2\nTotal,2\n", "1\n#N/A\n"] {
        assert_eq!(values(input).status, 2, "{input}");
    }
}
