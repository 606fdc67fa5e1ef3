// A scope is what can be cancelled of one task. The task tags the callback of each wait with its
// scope, and a task that is started with such a callback becomes the scope's child. So the scopes
// under a `within` form a tree, whose leaves are the innermost waits.
//
// Files without `within` hold none of this code, and reach it through the methods of a scope.
// Other releases may do so too: a new layout needs another tag than `$scope`.

/** @typedef {(task: $Task, step: Step, error?: any, value?: any) => void} Resumer */

/**
 * @constructor
 * @param {$Task} task
 * @param {Resumer} resume The `$resume` of the task's own file.
 */
function $Scope(task, resume) {
  this.task = task;
  this.resume = resume;
  /** @type {{callback: any} | null} What holds the callback of the parent's wait. */
  this.owner = null;
  /** @type {Step | null} That of the latest wait. */
  this.callback = null;
  /** @type {Step | null} The one that was replaced when that wait was cancelled. */
  this.ignored = null;
  /** @type {$Scope | null} */
  this.child = null;
  /** @type {Branch | null} The head of a ring, in the order of their start. */
  this.branches = null;
  /** @type {Bound | null} The innermost that is open in this task. */
  this.bound = null;
  /** @type {Bound | null} One that was reached while the task was running. */
  this.pending = null;
  /** @type {Bound | null} The one that the task is cleaning up after. */
  this.cancellation = null;
  this.adopt = $adoptTask;
  this.enter = $enterWait;
  this.check = $checkPending;
  this.shield = $shield;
  this.rethrow = $rethrow;
  this.overlapping = $overlapping;
  this.skip = $skipScope;
}

/**
 * @this {$Scope}
 * @param {$Task} task
 * @param {Resumer} resume
 * @param {{callback: any}} owner
 * @returns {void}
 */
function $adoptTask(task, resume, owner) {
  // The bound may have been reached while the arguments of this very call were evaluated.
  var isLate = owner.callback === this.ignored && this.task.step === this.callback && this.task.state === 3;
  if (owner.callback !== this.callback && !isLate) return;
  this.child = task.scope = task.scope || new $Scope(task, resume);
  this.child.owner = owner;
  if (!isLate) return;
  this.task.state = 1;
  this.child.pending = this.cancellation;
  owner.callback = this.callback;
}

/**
 * @this {$Scope}
 * @param {Step} step
 * @returns {void}
 */
function $enterWait(step) {
  this.check();
  this.callback = step;
  this.ignored = this.child = null;
  step.$scope = this;
}

/**
 * Throws for a bound that was reached while the task was running.
 * @this {$Scope}
 * @returns {void}
 */
function $checkPending() {
  var bound = this.pending;
  if (bound === null) return;
  this.shield();
  throw bound.reason;
}

/**
 * At the start of a `catch` or a `finally`: it may wait, and a pending bound throws at its end.
 * @this {$Scope}
 * @returns {void}
 */
function $shield() {
  this.cancellation = this.pending || this.cancellation;
  this.pending = null;
}

/**
 * At the end of a `catch` or a `finally`.
 * @this {$Scope}
 * @param {Bound | null} [earlier] The cancellation when its `try` began.
 * @returns {void}
 */
function $rethrow(earlier) {
  if (this.cancellation && this.cancellation !== earlier) throw this.cancellation.reason;
}

/**
 * Takes this scope out of the tree, as its task is out of a chain of tail calls.
 * @this {$Scope}
 * @param {$Scope | null} child
 * @returns {void}
 */
function $skipScope(child) {
  var parent = this.task.callback.$scope;
  if (!parent || parent.child !== this || this.child !== child) return;
  parent.child = child;
  // Whatever still holds this task would otherwise hold all that come after it.
  this.child = null;
}

/** @typedef {{scope: $Scope, previous: Branch, next: Branch}} Branch */

/** @typedef {(done: NodeCallback, item?: any, index?: any, key?: any) => void} Pass */

/**
 * Makes each call of `pass` a branch of this scope, which is cancelled on its own.
 * @this {$Scope}
 * @param {Pass} pass
 * @returns {Pass}
 */
function $overlapping(pass) {
  var parent = this;
  return function (done, item, index, key) {
    var task = new $Task(ended), scope = (task.scope = new $Scope(task, $resume));
    var branch = $link(parent, scope);
    scope.pending = parent.pending;
    scope.cancellation = parent.cancellation;
    $start(task, function () {
      pass($wait(task, $guarded(task, $same)), item, index, key);
    });

    /** @param {any} error @param {any} [value] */
    function ended(error, value) {
      branch.previous.next = branch.next;
      branch.next.previous = branch.previous;
      done(error, value);
    }
  };
}

/**
 * @param {$Scope} parent
 * @param {$Scope} scope
 * @returns {Branch}
 */
function $link(parent, scope) {
  /** @type {any} */
  var head = parent.branches;
  if (head === null) {
    head = { scope: parent, previous: null, next: null };
    parent.branches = head.previous = head.next = head;
  }
  var branch = { scope: scope, previous: head.previous, next: head };
  return (head.previous = head.previous.next = branch);
}
