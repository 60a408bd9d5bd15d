# Prints what Ripper and YARD see in the files named on the command line, as the rows that rows.ts reads.
require 'digest'
require 'ripper'
require 'yard'

KINDS = %i[def defs class module].freeze
DIRECTIVE = /:(nodoc|nocov):/.freeze

# A token's place is the only pair of integers in Ripper's tree.
def without_places(node)
  return node unless node.is_a?(Array)

  node.all?(Integer) ? nil : node.map { |child| without_places(child) }
end

def list_documented(path, node)
  if KINDS.include?(node.type) && !node.comments.to_s.gsub(DIRECTIVE, '').strip.empty?
    name = node.type == :def || node.type == :defs ? node.method_name(true) : node[0].source.split('::').last
    puts "documented\t#{path}\t#{node.line}\t#{name}"
  end
  node.children.each { |child| list_documented(path, child) } unless node.type == :def || node.type == :defs
end

ARGV.each do |path|
  source = File.read(path, encoding: 'bom|utf-8')
  tree = Ripper.sexp(source) or next
  puts "code\t#{path}\t#{Digest::SHA256.hexdigest(without_places(tree).inspect)}"
  list_documented(path, YARD::Parser::Ruby::RubyParser.parse(source, path).root)
end

log.io = $stderr
log.show_progress = false
YARD::Parser::SourceParser.parse(ARGV)
