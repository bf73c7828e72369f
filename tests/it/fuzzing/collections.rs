//! Damaged collections in other programs' formats.

use super::{Editing, SampleFile, fuzz_file};

/// Checks that each mutation loads its second puzzle, or has errors that name its own file.
fn fuzz_collection(text: &'static str) {
    fuzz_file(&SampleFile {
        name: "a.txt",
        puzzle: "a.txt#2",
        text,
        editing: Editing::UnlessSlotsAreFixed,
    });
}

#[test]
fn a_damaged_sokoban_collection_loads_or_is_blamed_for_its_own_errors() {
    fuzz_collection(
        "; Set 1\n\nOne\n#####\n#@$.#\n#####\n\n6#|#+$-2(-)#|#-*2-#|6#\nTitle: B\nAuthor: C\n",
    );
}

#[test]
fn a_damaged_table_of_cars_loads_or_is_blamed_for_its_own_errors() {
    fuzz_collection(
        "id,name,board,moves\n1,\"A, B\",oooooooooBooAAoBoooooooooooooooooooo,2\n\
         2,C,oooBooooxBooAAoBoooooooooooooooooCCo,3\n",
    );
}

#[test]
fn damaged_boards_of_several_lines_load_or_are_blamed_for_their_own_errors() {
    fuzz_collection(". . B .\nA A B .\n. . . .\n. . . .\n\n...B\nAA.B\n....\nCC..\n");
    fuzz_collection("1 2 3\n4 5 6\n7 0 8\n\n[[1, 2, 3], [4, 0, 6], [7, 5, 8]] # 2\n");
}
