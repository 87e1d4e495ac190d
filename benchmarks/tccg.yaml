# The TCCG suite of tensor contractions (Springer and Bientinesi), at the sizes of COGENT
# (Kim et al.). Its index strings are read here as row-major, which is not the published
# column-major layout, so times are not comparable with published ones.

- name: tccg_01
  subscripts: bda,dc->abc
  arrays:
    A: [312, 312, 312]
    B: [312, 24]

- name: tccg_02
  subscripts: dca,bd->abc
  arrays:
    A: [312, 296, 312]
    B: [24, 312]

- name: tccg_03
  subscripts: dbea,ec->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 24]

- name: tccg_04
  subscripts: deca,be->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [24, 72]

- name: tccg_05
  subscripts: ebad,ce->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [24, 72]

- name: tccg_06
  subscripts: efbad,cf->abcde
  arrays:
    A: [48, 32, 32, 48, 32]
    B: [24, 32]

- name: tccg_07
  subscripts: ecbfa,fd->abcde
  arrays:
    A: [48, 32, 32, 48, 48]
    B: [48, 24]

- name: tccg_08
  subscripts: efcad,bf->abcde
  arrays:
    A: [48, 32, 32, 48, 32]
    B: [24, 32]

- name: tccg_09
  subscripts: ea,ebcd->abcd
  arrays:
    A: [72, 72]
    B: [72, 72, 72, 72]

- name: tccg_10
  subscripts: eb,aecd->abcd
  arrays:
    A: [72, 72]
    B: [72, 72, 72, 72]

- name: tccg_11
  subscripts: ec,abed->abcd
  arrays:
    A: [72, 72]
    B: [72, 72, 72, 72]

- name: tccg_12
  subscripts: ac,cb->ab
  arrays:
    A: [5136, 5136]
    B: [5136, 5120]

- name: tccg_13
  subscripts: acd,dbc->ab
  arrays:
    A: [312, 296, 312]
    B: [312, 296, 296]

- name: tccg_14
  subscripts: cad,dcb->ab
  arrays:
    A: [312, 312, 312]
    B: [312, 312, 296]

- name: tccg_15
  subscripts: acd,db->abc
  arrays:
    A: [312, 296, 312]
    B: [312, 296]

- name: tccg_16
  subscripts: ad,bdc->abc
  arrays:
    A: [312, 296]
    B: [312, 296, 296]

- name: tccg_17
  subscripts: adc,bd->abc
  arrays:
    A: [312, 296, 296]
    B: [312, 296]

- name: tccg_18
  subscripts: adc,db->abc
  arrays:
    A: [312, 312, 296]
    B: [312, 296]

- name: tccg_19
  subscripts: adec,ebd->abc
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72]

- name: tccg_20
  subscripts: aebf,dfce->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_21
  subscripts: aebf,fdec->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_22
  subscripts: aecf,bfde->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_23
  subscripts: aecf,fbed->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_24
  subscripts: aedf,bfce->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_25
  subscripts: aedf,fbec->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_26
  subscripts: aefb,fdce->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_27
  subscripts: aefc,fbed->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_28
  subscripts: eafb,fdec->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_29
  subscripts: eafc,bfde->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_30
  subscripts: eafd,fbec->abcd
  arrays:
    A: [72, 72, 72, 72]
    B: [72, 72, 72, 72]

- name: tccg_31
  subscripts: dega,gfbc->abcdef
  arrays:
    A: [24, 16, 24, 24]
    B: [24, 16, 16, 16]

- name: tccg_32
  subscripts: degb,gfac->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_33
  subscripts: degc,gfab->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_34
  subscripts: dfga,gebc->abcdef
  arrays:
    A: [24, 16, 24, 24]
    B: [24, 16, 16, 16]

- name: tccg_35
  subscripts: dfgb,geac->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_36
  subscripts: dfgc,geab->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_37
  subscripts: efga,gdbc->abcdef
  arrays:
    A: [24, 16, 24, 24]
    B: [24, 16, 16, 16]

- name: tccg_38
  subscripts: efgb,gdac->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_39
  subscripts: efgc,gdab->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_40
  subscripts: gdab,efgc->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_41
  subscripts: gdac,efgb->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_42
  subscripts: gdbc,efga->abcdef
  arrays:
    A: [24, 16, 16, 16]
    B: [24, 16, 24, 24]

- name: tccg_43
  subscripts: geab,dfgc->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_44
  subscripts: geac,dfgb->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_45
  subscripts: gebc,dfga->abcdef
  arrays:
    A: [24, 16, 16, 16]
    B: [24, 16, 24, 24]

- name: tccg_46
  subscripts: gfab,degc->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_47
  subscripts: gfac,degb->abcdef
  arrays:
    A: [24, 16, 24, 16]
    B: [24, 16, 24, 16]

- name: tccg_48
  subscripts: gfbc,dega->abcdef
  arrays:
    A: [24, 16, 16, 16]
    B: [24, 16, 24, 24]
