"""The least regret of any learner against a known adversary, under full information.

The adversary is a machine: in its state s it draws the outcome from p(s), and the outcome leads to
its next state. It does not see the decisions, so a decision changes nothing but the loss of its own
round. The best learner therefore takes, in each state, an action with the least expected loss:

    total regret = E [ sum over rounds of  min over a of  loss[a] · p(s) ]  -  E [ best loss ].

An improper learner of a class does so at each point. For the second term, the chance of each pair
of a state and the comparators' gaps is carried forwards, and the rises of the best loss are summed.

No learner has a worst case below this value, so it is a lower bound on V^seq. The adversary is
optimal if and only if the two are equal. All is computed in fractions.
"""
