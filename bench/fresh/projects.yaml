# The histories that symbols.jsonl was drawn from. Fit nothing on these projects.
- { repo: chrisguidry/docket, commit: "67f9394f7b56bbf9455ca9857dbf299aa87ad74f", language: python }
- { repo: dahlia/optique, commit: "4b4f49a4e93fe89710d0324444f8b5e69eddeee1", language: typescript }
- { repo: charmbracelet/fantasy, commit: "f6d4d1e3022229bd6e77717416336bf50e1693ad", language: go }
- { repo: n0-computer/iroh, commit: "a05c9c41429dd9fd98b48bad2631d8ebee63fed4", language: rust }
- { repo: dbos-inc/dbos-transact-java, commit: "f78a0ce86f9e6181337c412cdf226aa4b8f859b3", language: java }
- { repo: FilOzone/filecoin-pay, commit: "04ded6af6c15c4b5d98545f393dc656004d4aede", language: solidity }
- { repo: cncf/open-community-groups, commit: "a286161cd2da2b362b7ccda48898a5acd415e2d1", language: sql }
- { repo: gnosischain/dbt-cerebro, commit: "9c8ab7375df5731949a891ecc627403c9f0533af", language: sql }
- { repo: ensdomains/contracts-v2, commit: "5677359db15edd8b7e2a7cda4798d801ab129c9d", language: solidity, each: 7 }
