# Reads the object list of ./check and each object's output of definitions.awk, and prints every
# function that is defined at two locations under source_directory.

# A header is included through its layer's symbolic link as well as by its own path.
function resolve_path(path,    quoted_path, command) {
    if (!(path in real_paths)) {
        quoted_path = path
        gsub(/'/, "'\"'\"'", quoted_path)
        command = "realpath --canonicalize-missing '" quoted_path "'"
        command | getline real_paths[path]
        close(command)
    }
    return real_paths[path]
}

function compare_definitions(name, first_program, location, object,    key) {
    key = first_program SUBSEP name
    if (key in locations && locations[key] != location && !(name in reported)) {
        reported[name] = 1
        violation_count++
        printf "%s: error: ODR violation: %s has two definitions\n", location, name
        printf "%s: note: this one is in %s\n", location, object
        printf "%s: note: the other is in %s\n", locations[key], objects[key]
    }
}

function read_definitions(program, object,    list_path, line, columns, name, location) {
    list_path = object ".definitions"
    while ((getline line < list_path) > 0) {
        split(line, columns, "\t")
        name = columns[1]
        location = resolve_path(columns[2]) ":" columns[3]
        if (index(location, source_directory "/") != 1) {
            continue
        }
        definition_count++
        compare_definitions(name, "library", location, object)
        compare_definitions(name, program, location, object)
        if (!((program, name) in locations)) {
            locations[program, name] = location
            objects[program, name] = object
        }
    }
    close(list_path)
}

$1 == "library" { read_definitions($1, $2) }
$1 != "library" {
    programs[++program_object_count] = $1
    program_objects[program_object_count] = $2
}

END {
    for (object_index = 1; object_index <= program_object_count; object_index++) {
        read_definitions(programs[object_index], program_objects[object_index])
    }
    if (definition_count == 0) {
        print "ODR check: no function has a source location; see tests/odr/check for the options"
        exit 2
    }
    printf "ODR check: %d definitions in %d objects, %d violations\n", definition_count, NR,
        violation_count
    exit (violation_count > 0)
}
