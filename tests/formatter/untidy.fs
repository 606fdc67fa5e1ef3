

# Blanks.
import{a,b as c}from'./a.fs'
import * as all from "./b.fs"
import data from './c.json' with{type:'json'}
export{ a as d }from'./a.fs'
enum   A,B
x:1+2*-3 if !a&&b else typeof(a)
{p,q:[r,...s],t:=1}:*Map( [ ] )
x:=x[ 1 , ]++x[ ,-1 ]++x[ , , -1 ]++x[ 0 ]
x ??=a ?.b?.[0]?.( 1 )
y:- -x+1 .toFixed()+1.5 .toFixed()+0xFF+1_0e3
z:`a ${ x+1 } b`+String.raw`${[ 1,2 ]}`
w:&[a( %% ),b(% ( m,n ))]|:$*2|?$>1



func  *  rows( a , b:=1 , ...c )
	yield * a
	yield *Date()
	for await [k,v] in a

		yield(k)
class   Square:Shape
  static  made:0
  ctor (side)super (side)
  get [ key ] ( )
    # nothing yet
  static func*all()

# Comments.
try   # why
  # first
  a()
  # last in the body
# before the clause
catch
      # ignored
list: [ # opener
  a # beside
  , b, # after the comma

  # above
  c
  # last
]

# Lists.
short: [
  1, 2,
  'three',
]
kept: {
  a: 1, b: 2}
joined: {a: 1,
  b: 2}
long: ['aaaaaaaaaaaaaaaaaaaaaaaaa', 'bbbbbbbbbbbbbbbbbbbbbbbbb', {c: 'ccccccccccccccccccccccccc'}, ['d']]
numbers: [1000000, 2000000, 3000000, -4000000, 5000000, 6000000, 7000000, 8000000, 9000000, 10000000, 11000000]
entries: fs.readdir(path.join(folder, 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'), {withFileTypes: true, recursive: true}, %%)
console.log('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', other('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb'))
func wide(aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccc, %%)
text: f(x) + 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'
query(`
   kept
`,[1],%%)
raw( ::: left:unindent
  kept
  ::: , 1)

# Blocks in expressions, and continued lines.
setTimeout(( ):
  a(), 10)
handlers: {up: ():
  return 1, down: (): -1, last: ():
  return 2}
count: (rows |:
  $.a).length
total: a +
b
if a &&
  b
  c()
rows
 .filter(a)
 |:
   $.b
 |? $
switch (subject(aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb))
  case 1,2
    %
  else
    0


