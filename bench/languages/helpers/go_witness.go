// Prints, as JSON, what Go's own parser sees in the files named on the command line.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"strings"
)

type documented struct {
	Path string `json:"path"`
	Name string `json:"name"`
	Line int    `json:"line"`
}

type testimony struct {
	Code       map[string]string `json:"code"`
	Errors     []string          `json:"errors"`
	Documented []documented      `json:"documented"`
}

// codeDigest covers the tokens, and the comments that instruct the compiler.
func codeDigest(path string, source []byte) string {
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, scanner.ScanComments)
	hash := sha256.New()
	for {
		_, kind, text := lexer.Scan()
		if kind == token.EOF {
			return fmt.Sprintf("%x", hash.Sum(nil))
		}
		if kind != token.COMMENT || strings.HasPrefix(text, "//go:") || strings.HasPrefix(text, "//export ") {
			fmt.Fprintln(hash, kind, text)
		}
	}
}

func (seen *testimony) examine(path string, source []byte) {
	seen.Code[path] = codeDigest(path, source)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.ParseComments)
	if err != nil {
		seen.Errors = append(seen.Errors, path+": does not parse")
		return
	}
	note := func(name *ast.Ident, doc *ast.CommentGroup) {
		if doc.Text() != "" {
			seen.Documented = append(seen.Documented, documented{path, name.Name, positions.Position(name.Pos()).Line})
		}
	}
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			note(declaration.Name, declaration.Doc)
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && declaration.Lparen.IsValid() {
					note(spec.Name, spec.Doc)
				} else if ok {
					note(spec.Name, declaration.Doc)
				}
			}
		}
	}
}

func main() {
	seen := testimony{map[string]string{}, []string{}, []documented{}}
	for _, path := range os.Args[1:] {
		source, err := os.ReadFile(path)
		if err != nil {
			panic(err)
		}
		seen.examine(path, source)
	}
	if err := json.NewEncoder(os.Stdout).Encode(seen); err != nil {
		panic(err)
	}
}
