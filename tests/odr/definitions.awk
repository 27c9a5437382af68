# Reads one object's external symbols from nm, followed by its llvm-dwarfdump output, and prints
# "MANGLED_NAME<tab>PATH<tab>LINE" for each of its functions with external linkage.

function get_quoted_value() {
    return substr($0, index($0, "(\"") + 2, length($0) - index($0, "(\"") - 3)
}

/^[0-9a-f]+ [TW] / { is_external[$3] = 1 }
$2 == "DW_TAG_subprogram" { name = "" }
# An extern "C" function has only the second.
($1 == "DW_AT_linkage_name" || $1 == "DW_AT_name") && name == "" { name = get_quoted_value() }
$1 == "DW_AT_decl_file" { path = get_quoted_value() }
$1 == "DW_AT_decl_line" && name in is_external {
    print name "\t" path "\t" substr($2, 2, length($2) - 2)
}
